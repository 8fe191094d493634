// The results of the tools as files for a GIS.
#pragma once

#include "analysis/difference.hpp"
#include "analysis/flood.hpp"
#include "analysis/viewshed.hpp"

namespace relievo {

/// The first is a raster on the DEM's grid, and the last three are polygons.
inline constexpr const char* kMapExtensions = ".tif .tiff .gpkg .geojson .dxf";

/// The raster has 255 where visible and 0 where hidden, or with several observers how many see the cell.
void write_viewshed(const std::filesystem::path& file, const Viewshed& viewshed, const Georeference& place,
                    const Progress& progress = {});

// In these two, `unit_m` is the unit to write heights in.

/// The raster has the depth of the water, and is void where it is dry. `level` is the flood's.
void write_flood(const std::filesystem::path& file, const Flood& flood, const Dem& dem, double level,
                 double unit_m, const Progress& progress = {});

/// A GeoTIFF.
void write_difference(const std::filesystem::path& file, const DifferenceSetup& setup, double unit_m,
                      const Progress& progress = {});

/// How a DEM's heights are written: in the unit asked for, unless they are grey.
struct WrittenUnit {
    double size = 1;
    std::string name;

    [[nodiscard]] static WrittenUnit of(HeightKind kind, double unit_m);
    [[nodiscard]] Grid<float> convert(Grid<float> heights) const;
};

} // namespace relievo
