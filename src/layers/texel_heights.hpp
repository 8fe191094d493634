#pragma once

#include "core/texel_grid.hpp"
#include "terrain/heights/pyramid.hpp"

namespace relievo {

class Horizons;
struct LayerStack;
struct RealSun;

/// The shape of the ground at some texels, from the level whose samples are nearest to them in size. Each
/// part is read when it is first asked for, and so may throw. Voids take after the ground beside them, so
/// that filtering leaves no rim of another colour.
class TexelHeights {
public:
    /// `stack` must outlive this.
    TexelHeights(const LayerStack& stack, const TexelGrid& texels, std::stop_token stop = {});

    [[nodiscard]] const Grid<float>& heights();

    /// The rise to the east and to the south, in units of height to the terrain's longer side. Where cells
    /// are narrower on the ground than they are drawn, as towards a pole, it is the steeper rise on the
    /// ground.
    [[nodiscard]] const Grid<glm::vec2>& gradients();

    /// How far the ground two samples away lies above each texel, on average, as a gradient: positive in a
    /// hollow.
    [[nodiscard]] Grid<float> concavity() const;

    // These three are fractions of the terrain's longer side.
    [[nodiscard]] glm::dvec2 extent() const { return cell_ * glm::dvec2(pyramid_->size() - 1); }
    [[nodiscard]] double cell_size() const { return std::max(cell_.x, cell_.y); }
    [[nodiscard]] double sample_size() const { return std::ldexp(cell_size(), level_); }

    // As in analysis/sky.hpp. See ResolvedLayer for `vertical_scale`.
    [[nodiscard]] Grid<float> sky_view(float vertical_scale) const;
    [[nodiscard]] Grid<float> sun_hours(const RealSun& sun, float vertical_scale) const;

private:
    [[nodiscard]] Horizons horizons(int reach) const;
    void apply_cell_sizes(Grid<glm::vec2>& gradients) const;

    const Pyramid* pyramid_;
    const Grid<glm::dvec2>* cell_sizes_; ///< Or null.
    glm::dvec2 cell_;                    ///< As fractions of the longer side.
    int level_;
    Resampler resampler_;
    std::stop_token stop_;
    Grid<float> heights_;
    Grid<glm::vec2> gradients_;
};

} // namespace relievo
