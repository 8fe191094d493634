#pragma once

#include "terrain/heights/pyramid.hpp"

namespace relievo {

/// The heights of a rect of one level, and their rise per cell.
struct Slopes {
    Grid<float> east;
    Grid<float> south;
    Grid<float> heights;
};

/// By central differences, one-sided beside a void or an edge. `rect` lies within the level.
[[nodiscard]] Slopes slopes_in(const Pyramid& pyramid, int level, const CellRect& rect,
                               const std::stop_token& stop);

} // namespace relievo
