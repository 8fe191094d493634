#pragma once

#include "core/geometry.hpp"
#include "core/grid.hpp"
#include "core/points.hpp"

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <optional>
#include <string>

namespace relievo {

/// Ties a grid's cells to map coordinates. Cell (0, 0) is the centre of the north-west cell. The default is
/// that of a file with no georeferencing, whose map coordinates are column and row.
struct Georeference {
    glm::ivec2 size{0};
    glm::dvec2 origin{0.0}; ///< Map coordinates of cell (0, 0).
    glm::dmat2 step{1.0};   ///< Map offsets of one column and of one row.
    bool located = false;   ///< Whether the file is georeferenced.
    bool degrees = false;   ///< Whether map coordinates are longitude and latitude.
    bool on_earth = true;
    double unit_m = 1;                ///< Metres in a map unit, unless that is a degree.
    std::optional<glm::dvec2> cell_m; ///< Ground size of the central cell.
    std::string crs;                  ///< "EPSG:4326", a name where there is no code, or empty.
    glm::dmat2 compass{1.0}; ///< Takes a map offset to east and north. Some axes point west or south.
    std::string wkt;         ///< The CRS in full.
    std::string
        credit; ///< For the source of its data. Grids that are made from it pass it on to their files.

    [[nodiscard]] MapPoint to_map(CellPoint cell) const { return MapPoint(origin + step * glm::dvec2(cell)); }
    [[nodiscard]] CellPoint to_cell(MapPoint map) const {
        return CellPoint(glm::inverse(step) * (map - origin));
    }
    [[nodiscard]] MapPoint centre() const { return to_map(CellPoint(glm::dvec2(size - 1) / 2.0)); }

    /// That of some of its cells.
    [[nodiscard]] Georeference part(const CellRect& rect) const {
        Georeference place = *this;
        place.origin = to_map(CellPoint(rect.begin));
        place.size = rect.size();
        return place;
    }

    /// The size of a cell, in map units.
    [[nodiscard]] glm::dvec2 map_cell() const { return {glm::length(step[0]), glm::length(step[1])}; }

    /// In cells, out to the edges of the outermost.
    [[nodiscard]] Bounds footprint() const { return {glm::dvec2(-0.5), glm::dvec2(size) - 0.5}; }

    /// The same place, by whichever longitude is nearest to the grid: -115 is 245 on a grid of 0 to 360.
    [[nodiscard]] MapPoint wrapped(MapPoint map) const {
        return degrees ? MapPoint(map.x - (360 * std::nearbyint((map.x - centre().x) / 360)), map.y) : map;
    }

    [[nodiscard]] CellPoint cell_of(MapPoint map) const { return to_cell(wrapped(map)); }
    [[nodiscard]] UvPoint uv_of(MapPoint map) const { return to_uv(cell_of(map), size); }

    /// Whether columns or rows stray from east and south by a hundredth of a cell or more.
    [[nodiscard]] bool rotated() const {
        const glm::dmat2 way = compass * step;
        return 100 * std::abs(way[0].y) * size.x > std::abs(way[1].y) ||
               100 * std::abs(way[1].x) * size.y > std::abs(way[0].x);
    }

    /// Whether a row runs more nearly north or south than east or west.
    [[nodiscard]] bool sideways() const {
        const glm::dvec2 way = compass * step[0];
        return std::abs(way.y) > std::abs(way.x);
    }

    bool operator==(const Georeference&) const = default;
};

} // namespace relievo
