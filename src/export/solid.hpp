#pragma once

#include "export/triangulation.hpp"
#include "terrain/linework.hpp"
#include "terrain/placement.hpp"

#include <glm/vec3.hpp>

namespace relievo {

/// A closed mesh for a printer: from the origin, Z up, +Y north, anticlockwise from outside.
struct Solid {
    std::vector<glm::vec3> vertices;
    std::vector<unsigned> corners;
};

/// Walls the surface in, down to a flat bottom `base` under its lowest point. `base` is positive.
[[nodiscard]] Solid close_solid(Tin surface, const Footprint& footprint, const Placement& placement,
                                double base);

struct Ridge {
    double width;  ///< In scene units.
    double height; ///< In the grid's unit.
};

/// Raises the ground along lines. `shares` is the part of their DEM that the grid covers, and `extent` its
/// size in scene units. Returns whether any cell rose.
bool raise_lines(Grid<float>& heights, std::span<const std::shared_ptr<const Linework>> lines,
                 const Bounds& shares, glm::dvec2 extent, const Ridge& ridge);

} // namespace relievo
