#pragma once

#include "core/geometry.hpp"
#include "core/grid.hpp"
#include "core/points.hpp"

namespace relievo {

/// Where some texels lie on the terrain. Positions are uv.
struct TexelGrid {
    glm::dvec2 corner{0.0}; ///< The outer corner of texel (0, 0).
    glm::dvec2 spacing{1.0};
    CellRect rect; ///< The texels in question. They may reach past the terrain.

    /// `size` texels that fill `bounds` from edge to edge.
    [[nodiscard]] static TexelGrid over(const Bounds& bounds, glm::ivec2 size) {
        return {bounds.low, bounds.size() / glm::dvec2(size), full_rect(size)};
    }

    [[nodiscard]] UvPoint centre_of(glm::ivec2 texel) const {
        return UvPoint(corner + (glm::dvec2(texel) + 0.5) * spacing);
    }
};

/// The level of a pyramid whose samples are nearest in size to texels that span `footprint` samples of level
/// 0. The finer direction decides, unless the other would then read far more than it uses.
[[nodiscard]] int level_for(glm::dvec2 footprint);

/// Bilinear interpolation from a regular grid of samples to the centres of some texels. Beyond the grid, its
/// edges repeat.
class Resampler {
public:
    /// Sample i of the `samples` lies at the uv `(i - offset) / samples_per_uv`.
    Resampler(const TexelGrid& texels, glm::ivec2 samples, glm::dvec2 samples_per_uv, glm::dvec2 offset);

    /// The samples that the texels need.
    [[nodiscard]] const CellRect& source_rect() const { return source_rect_; }

    /// Whether each texel falls on a sample, so that nearest() gives what bilinear() does.
    [[nodiscard]] bool aligned() const { return aligned_; }

    // `source` holds the samples of source_rect().

    template <class T>
    [[nodiscard]] Grid<T> nearest(const Grid<T>& source) const {
        auto result = Grid<T>::unfilled(size());
        for (int y = 0; y < result.rows(); ++y) {
            const auto from = source.row(taps_[1][y].first);
            std::ranges::transform(taps_[0], result.row(y).begin(),
                                   [&](const Tap& tap) { return from[tap.first]; });
        }
        return result;
    }

    template <class T>
    [[nodiscard]] Grid<T> bilinear(const Grid<T>& source) const {
        if (aligned_) {
            return nearest(source);
        }
        auto result = Grid<T>::unfilled(size());
        std::vector<T> between(source.columns());
        for (int y = 0; y < result.rows(); ++y) {
            const Tap& down = taps_[1][y];
            std::ranges::transform(
                source.row(down.first), source.row(down.second), between.begin(),
                [&](const T& upper, const T& lower) { return upper + ((lower - upper) * down.weight); });
            std::ranges::transform(taps_[0], result.row(y).begin(), [&](const Tap& tap) {
                return between[tap.first] + ((between[tap.second] - between[tap.first]) * tap.weight);
            });
        }
        return result;
    }

private:
    /// The two samples beside a texel along one axis, counted within source_rect().
    struct Tap {
        int first;
        int second;
        float weight; ///< Of the second.
    };

    [[nodiscard]] glm::ivec2 size() const { return {taps_[0].size(), taps_[1].size()}; }

    std::array<std::vector<Tap>, 2> taps_;
    CellRect source_rect_;
    bool aligned_ = true;
};

} // namespace relievo
