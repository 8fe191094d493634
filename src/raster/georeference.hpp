#pragma once

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>

#include <optional>
#include <string>

namespace relievo {

/// Ties cells to map coordinates. Cell (0, 0) is the centre of the north-west cell. The default is that of a
/// file with no georeferencing, whose map coordinates are column and row.
struct Georeference {
    glm::dvec2 origin{0.0};           ///< Map coordinates of cell (0, 0).
    glm::dmat2 step{1.0};             ///< Map offsets of one column and of one row.
    bool located = false;             ///< Whether the file is georeferenced.
    bool degrees = false;             ///< Whether map coordinates are longitude and latitude.
    std::optional<glm::dvec2> cell_m; ///< Ground size of the central cell.
    std::string crs;                  ///< "EPSG:4326", a name where there is no code, or empty.

    [[nodiscard]] glm::dvec2 to_map(glm::dvec2 cell) const { return origin + step * cell; }
    [[nodiscard]] glm::dvec2 to_cell(glm::dvec2 map) const { return glm::inverse(step) * (map - origin); }
};

} // namespace relievo
