#pragma once

#include "terrain/polylines.hpp"

#include <span>

namespace relievo {

struct RaisedLine {
    double width;  ///< In scene units.
    double height; ///< In the grid's unit.
};

/// Raises the ground along lines. `uv_bounds` is the part of their DEM that the grid covers, and `extent` its
/// size in scene units. Returns whether any cell rose.
bool raise_lines(Grid<float>& heights, std::span<const std::shared_ptr<const Polylines>> lines,
                 const Bounds& uv_bounds, glm::dvec2 extent, const RaisedLine& ridge);

} // namespace relievo
