<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-relievo-scene">
    <comment>Relievo scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="relievo"/>
    <glob pattern="*.relievo"/>
  </mime-type>
  <mime-type type="application/x-srtm-hgt">
    <comment>SRTM elevation tile</comment>
    <glob pattern="*.hgt"/>
  </mime-type>
  <mime-type type="application/x-usgs-dem">
    <comment>USGS elevation model</comment>
    <glob pattern="*.dem"/>
  </mime-type>
  <mime-type type="application/x-dted">
    <comment>DTED elevation tile</comment>
    <glob pattern="*.dt0"/>
    <glob pattern="*.dt1"/>
    <glob pattern="*.dt2"/>
  </mime-type>
  <!-- PGP has the extension .asc too, so the content decides. -->
  <mime-type type="application/x-esri-ascii-grid">
    <comment>Esri ASCII grid</comment>
    <sub-class-of type="text/plain"/>
    <magic priority="80">
      <match type="string" offset="0" value="ncols"/>
      <match type="string" offset="0" value="NCOLS"/>
    </magic>
    <glob pattern="*.asc" weight="10"/>
  </mime-type>
  <mime-type type="application/x-r16-heightmap">
    <comment>16-bit RAW heightmap</comment>
    <glob pattern="*.r16"/>
  </mime-type>
</mime-info>
