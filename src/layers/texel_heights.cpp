#include "layers/texel_heights.hpp"

#include "analysis/sky.hpp"
#include "layers/layer_stack.hpp"
#include "terrain/heights/slopes.hpp"
#include "terrain/light/horizon.hpp"

namespace relievo {

namespace {

int level_of(const Pyramid& pyramid, const TexelGrid& texels) {
    return std::min(level_for(texels.spacing * glm::dvec2(pyramid.size() - 1)),
                    level_within(pyramid.size(), 16));
}

/// `otherwise` is for a grid that is all void.
Grid<float> filled(Grid<float> values, float otherwise) {
    if (count_voids(values.cells()) > 0) {
        values = with_voids_filled(std::move(values));
        std::ranges::replace_if(values.cells(), is_void, otherwise);
    }
    return values;
}

} // namespace

TexelHeights::TexelHeights(const LayerStack& stack, const TexelGrid& texels, std::stop_token stop)
    : pyramid_(stack.heights.get()), cell_sizes_(stack.cell_sizes.get()),
      cell_(glm::dvec2(stack.extent) / glm::dvec2(pyramid_->size() - 1)), level_(level_of(*pyramid_, texels)),
      resampler_(texels, level_size(pyramid_->size(), level_),
                 glm::dvec2(pyramid_->size() - 1) / std::ldexp(1.0, level_), glm::dvec2(0)),
      stop_(std::move(stop)) {}

const Grid<float>& TexelHeights::heights() {
    if (heights_.empty()) {
        heights_ = resampler_.bilinear(filled(pyramid_->read(level_, resampler_.source_rect(), stop_).heights,
                                              pyramid_->stats().range.low));
    }
    return heights_;
}

const Grid<glm::vec2>& TexelHeights::gradients() {
    if (gradients_.empty()) {
        Slopes slopes = slopes_in(*pyramid_, level_, resampler_.source_rect(), stop_);
        const Grid<float> east = filled(std::move(slopes.east), 0);
        const Grid<float> south = filled(std::move(slopes.south), 0);
        auto samples = Grid<glm::vec2>::unfilled(east.size());
        const glm::vec2 cells_per_side(1.0 / cell_);
        std::ranges::transform(east.cells(), south.cells(), samples.cells().begin(),
                               [=](float x, float y) { return glm::vec2(x, y) * cells_per_side; });
        if (cell_sizes_ != nullptr) {
            apply_cell_sizes(samples);
        }
        gradients_ = resampler_.bilinear(samples);
    }
    return gradients_;
}

void TexelHeights::apply_cell_sizes(Grid<glm::vec2>& gradients) const {
    const Grid<glm::dvec2>& sizes = *cell_sizes_;
    const glm::dvec2 drawn = sizes[sizes.size() / 2];
    const glm::dvec2 to_sizes =
        std::ldexp(1.0, level_) * glm::dvec2(sizes.size() - 1) / glm::dvec2(pyramid_->size() - 1);
    for (int y = 0; y < gradients.rows(); ++y) {
        for (int x = 0; x < gradients.columns(); ++x) {
            const auto size = interpolated<glm::dvec2>(
                sizes, glm::dvec2(resampler_.source_rect().begin + glm::ivec2(x, y)) * to_sizes);
            gradients(x, y) *= glm::vec2(drawn / glm::max(size, drawn / 1000.0)); // A pole has no width.
        }
    }
}

Grid<float> TexelHeights::concavity() const {
    constexpr int kReach = 2;
    const CellRect around = resampler_.source_rect().grown(kReach);
    const Samples samples = pyramid_->read(level_, around, stop_);
    const Grid<float> heights = filled(samples.heights, 0).crop(around.moved(-samples.rect.begin));
    auto rises = Grid<float>::unfilled(resampler_.source_rect().size());
    const auto per_height = static_cast<float>(1 / (4 * kReach * sample_size()));
    for (int y = 0; y < rises.rows(); ++y) {
        for (int x = 0; x < rises.columns(); ++x) {
            const auto rise = [&](int east, int south) {
                return heights(x + kReach + east, y + kReach + south) - heights(x + kReach, y + kReach);
            };
            rises(x, y) =
                (rise(-kReach, 0) + rise(kReach, 0) + rise(0, -kReach) + rise(0, kReach)) * per_height;
        }
    }
    return resampler_.bilinear(rises);
}

Horizons TexelHeights::horizons(int reach) const {
    return {*pyramid_, level_, resampler_.source_rect(), cell_, reach, {}, stop_};
}

Grid<float> TexelHeights::sky_view(float vertical_scale) const {
    return resampler_.bilinear(filled(relievo::sky_view(horizons(kSkyReach), vertical_scale), 100));
}

Grid<float> TexelHeights::sun_hours(const RealSun& sun, float vertical_scale) const {
    constexpr int kReach = 32; // A low sun makes the far ridges count.
    return resampler_.bilinear(filled(relievo::sun_hours(horizons(kReach), sun, vertical_scale), 0));
}

} // namespace relievo
