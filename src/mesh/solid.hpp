#pragma once

#include "mesh/triangulation.hpp"
#include "terrain/placement.hpp"

#include <glm/vec3.hpp>

namespace relievo {

/// A closed mesh for a printer: from the origin, Z up, +Y north, anticlockwise from outside.
struct Solid {
    std::vector<glm::vec3> vertices;
    std::vector<unsigned> corners;
};

/// Walls the surface in, down to a flat bottom `base` under its lowest point. `base` is positive.
[[nodiscard]] Solid close_solid(Tin surface, const QuadMask& footprint, const Placement& placement,
                                double base);

} // namespace relievo
