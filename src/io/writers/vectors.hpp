// Results as vector files, by the extension of their names. Each appears whole or not at all.
#pragma once

#include "io/writers/geotiff.hpp"
#include <glm/vec3.hpp>

namespace relievo {

inline constexpr std::string_view kVectorExtensions = ".gpkg .geojson .dxf";

/// At every multiple of `interval`, as gdal_contour draws them. Each has its height in the field `elev`, or
/// in DXF as its z. It reads the heights a strip at a time.
void write_contours(const std::filesystem::path& file, const Georeference& place,
                    const BlockSource& heights_of, double interval, const Progress& progress);

/// A polygon round each patch of cells with one value other than 0, which goes into `field`.
void write_polygons(const std::filesystem::path& file, const Georeference& place,
                    const Grid<std::uint8_t>& values, const char* field, const Progress& progress);

/// A point or a line that the user has put on the terrain.
struct Mark {
    std::string name;
    std::vector<glm::dvec3> points; ///< Map coordinates. A lone point's z is its elevation, or NaN.
};

/// It also writes GPX, as waypoints and routes.
void write_marks(const std::filesystem::path& file, const Georeference& place, const std::vector<Mark>& marks,
                 const Progress& progress);

} // namespace relievo
