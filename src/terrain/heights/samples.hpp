#pragma once

#include "core/grid.hpp"
#include "raster/source.hpp"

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

/// A window of one level of a DEM.
struct Samples {
    int level = 0;
    Window window;
    Grid<float> heights;
    /// For the quad south-east of each sample, a bound on how far the cells under it lie from its triangles.
    /// Empty where heights are exact.
    Grid<float> slack;

    [[nodiscard]] Samples crop(const Window& part) const {
        const Window local = part.moved(-window.begin);
        return {level, part, heights.crop(local), slack.empty() ? slack : slack.crop(local)};
    }
};

/// The samples of level `level - 1` that `window` of `level` is made from, in a DEM of `cells`.
[[nodiscard]] Window finer_window(const Window& window, int level, glm::ivec2 cells);

/// Makes `window` of the next level from `fine`, which must cover its finer_window().
///
/// A tent filter keeps slopes from aliasing, and leaves planes exact up to the edges. A sample is void only
/// if all that it covers is, so no ground is lost on the way up. Slack is right except in the window's last
/// column and row, whose quads are not in it.
[[nodiscard]] Samples halved(const Samples& fine, const Window& window, glm::ivec2 cells);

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
