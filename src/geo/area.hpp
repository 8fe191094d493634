// An area is Bounds in degrees of WGS 84, from its south-west corner to its north-east one. Where it crosses
// the date line, its east is past 180.
#pragma once

#include "geo/georeference.hpp"

namespace relievo {

inline constexpr std::string_view kWebMercator = "EPSG:3857";
/// Half the side of Web Mercator's square world, in its metres.
inline constexpr double kMercatorReach = 20037508.342789244;
/// The latitude at which that square ends.
inline constexpr double kMercatorLatitude = 85.0511287798;

/// Longitude and latitude as a position on that square, from (0, 0) in the north-west to (1, 1).
[[nodiscard]] glm::dvec2 to_web_map(glm::dvec2 degrees);
[[nodiscard]] glm::dvec2 from_web_map(glm::dvec2 position);
[[nodiscard]] Bounds to_web_map(const Bounds& area);
/// With its west from -180 to 180.
[[nodiscard]] Bounds from_web_map(const Bounds& part);

/// In EPSG:3857. A longitude past 180 goes on east.
[[nodiscard]] MapPoint to_web_mercator(glm::dvec2 degrees);
[[nodiscard]] glm::dvec2 from_web_mercator(MapPoint metres);

/// Its width at the middle latitude and its height, on a sphere.
[[nodiscard]] glm::dvec2 size_in_metres(const Bounds& area);
[[nodiscard]] Bounds area_around(glm::dvec2 centre, glm::dvec2 size_m);

/// To a number of decimals that suits its size.
[[nodiscard]] Bounds rounded_area(const Bounds& area);

// These throw an Error, whose text completes "Cannot open FILE: ", if `place` is not on Earth.

/// The area that a grid covers.
[[nodiscard]] Bounds area_of(const Georeference& place);
/// The bounds of an area in a grid's cells.
[[nodiscard]] Bounds cells_of_area(const Georeference& place, const Bounds& area);

} // namespace relievo
