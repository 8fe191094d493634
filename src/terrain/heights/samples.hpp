#pragma once

#include "core/grid.hpp"

#include <algorithm>
#include <cmath>

namespace relievo {

/// One axis of one level of a DEM. Below level 0, samples subdivide the cells.
struct Axis {
    int cells;
    int level;

    /// In cells. Every sample from the last on lies on the last cell.
    [[nodiscard]] double position(int sample) const {
        const double spacing = level >= 0 ? 1 << level : 1.0 / (1 << -level);
        return std::min(sample * spacing, cells - 1.0);
    }

    /// How far `sample` lies from sample `from` towards sample `to`.
    [[nodiscard]] float fraction(int sample, int from, int to) const {
        const double length = position(to) - position(from);
        return length > 0 ? static_cast<float>((position(sample) - position(from)) / length) : 0.0F;
    }
};

/// A rect of one level of a DEM.
struct Samples {
    int level = 0;
    CellRect rect;
    Grid<float> heights;
    /// For the quad south-east of each sample, a bound on how far the cells under it lie from its triangles.
    /// Empty where heights are exact.
    Grid<float> residual_error;

    [[nodiscard]] Samples crop(const CellRect& part) const {
        const CellRect local = part.moved(-rect.begin);
        return {level, part, heights.crop(local),
                residual_error.empty() ? residual_error : residual_error.crop(local)};
    }
};

/// The samples of level `level - 1` that `rect` of `level` is made from, in a DEM of `cells`.
[[nodiscard]] CellRect finer_rect(const CellRect& rect, int level, glm::ivec2 cells);

/// Makes `rect` of the next level from `fine`, which must cover its finer_rect().
///
/// A tent filter keeps slopes from aliasing, and leaves planes exact up to the edges. A sample is void only
/// if all that it covers is, so no ground is lost on the way up. The residual error is right except in the
/// rect's last column and row, whose quads are not in it.
[[nodiscard]] Samples downsample(const Samples& fine, const CellRect& rect, glm::ivec2 cells);

/// Interpolates the voids of `fine` from the next level, of which `coarse` must surround it.
void fill_from_coarser(Samples& fine, const Samples& coarse);

/// Continues the ground smoothly into its voids. A grid that is all void stays so.
[[nodiscard]] Grid<float> with_voids_filled(Grid<float> heights);

/// The rise per cell at a sample, from its neighbours at the given distances; one-sided beside a void or an
/// edge (a distance of zero).
[[nodiscard]] inline float slope_at(float before, float here, float after, float to_before, float to_after) {
    const bool has_before = !std::isnan(before);
    const bool has_after = !std::isnan(after);
    const float run = (has_before ? to_before : 0.0F) + (has_after ? to_after : 0.0F);
    const float rise = (has_after ? after : here) - (has_before ? before : here);
    return run > 0 ? rise / run : 0.0F;
}

} // namespace relievo
