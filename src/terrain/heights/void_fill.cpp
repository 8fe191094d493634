#include "terrain/heights/void_fill.hpp"

namespace relievo {
namespace {

/// A cascadic multigrid solution of Laplace's equation: each level starts from the one above, which has fewer
/// voids, and relaxes a few times. With that much margin, a rect's result does not depend on the rect.
class FilledHeights final : public HeightSource {
public:
    explicit FilledHeights(std::shared_ptr<const Pyramid> pyramid) : pyramid_(std::move(pyramid)) {}

    [[nodiscard]] glm::ivec2 size() const override { return pyramid_->size(); }
    [[nodiscard]] bool has_level(int level) const override { return pyramid_->source().has_level(level); }

    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const override {
        Samples samples = pyramid_->read(level, rect.grown(kRelaxations));
        if (count_voids(samples.heights.cells()) == 0) {
            return samples.crop(rect).heights;
        }
        const glm::ivec2 all = level_size(size(), level);
        if (area(all) <= 4) {
            samples.heights = with_voids_filled(std::move(samples.heights));
            return samples.crop(rect).heights;
        }
        const Grid<float> stored = samples.heights;
        const CellRect above = CellRect{samples.rect.begin / 2, samples.rect.end / 2 + 1}.clipped(
            full_rect(level_size(size(), level + 1)));
        fill_from_coarser(samples, {.rect = above, .heights = read(level + 1, above)});
        for (int i = 0; i < kRelaxations; ++i) {
            samples.heights = relaxed(samples.heights, stored);
        }
        return samples.crop(rect).heights;
    }

private:
    static constexpr int kRelaxations = 16;

    static Grid<float> relaxed(const Grid<float>& heights, const Grid<float>& stored) {
        const Grid<float> padded = heights.crop(full_rect(heights.size()).grown(1));
        Grid<float> result(heights.size());
        for (int y = 0; y < result.rows(); ++y) {
            const auto above = padded.row(y);
            const auto here = padded.row(y + 1);
            const auto below = padded.row(y + 2);
            const auto fixed = stored.row(y);
            const auto out = result.row(y);
            for (std::size_t x = 0; x < out.size(); ++x) {
                const float mean = 0.2F * (above[x + 1] + here[x] + here[x + 1] + here[x + 2] + below[x + 1]);
                out[x] = is_void(fixed[x]) ? mean : fixed[x];
            }
        }
        return result;
    }

    std::shared_ptr<const Pyramid> pyramid_;
};

} // namespace

std::shared_ptr<const HeightSource> with_every_void_filled(std::shared_ptr<const Pyramid> pyramid) {
    return std::make_shared<FilledHeights>(std::move(pyramid));
}

} // namespace relievo
