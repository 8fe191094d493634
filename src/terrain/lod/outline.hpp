#pragma once

#include "terrain/heights/samples.hpp"

#include <vector>

namespace relievo {

/// A piece of the edge of the ground, in cells.
struct Edge {
    glm::dvec2 from;
    glm::dvec2 to;
    glm::vec2 outward; ///< Smoothed over its neighbours, and of no particular length.
};

/// The edges of the ground in the quads of `rect`, where the shader cuts it: half-way to each void, and
/// along the sides of a DEM of `cells`. `samples` reach past the rect where the DEM does. Empty if voids
/// are so scattered that walls round them would be noise.
[[nodiscard]] std::vector<Edge> outline_of(const Samples& samples, const CellRect& rect, glm::ivec2 cells);

} // namespace relievo
