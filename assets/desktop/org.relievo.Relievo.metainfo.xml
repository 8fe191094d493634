<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.relievo.Relievo</id>
  <name>Relievo</name>
  <summary>View, measure and export elevation models</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Relievo opens a DEM or heightmap of any size and shows it in 3D, with or without a GPU. It measures profiles,
      viewsheds and floods, and exports pictures, meshes, 3D prints and heightmaps for game engines.
    </p>
  </description>
  <launchable type="desktop-id">relievo.desktop</launchable>
  <provides>
    <binary>relievo</binary>
    <mediatype>application/x-relievo-scene</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
