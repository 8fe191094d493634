#include "terrain/heights/terraces.hpp"

#include "io/raster.hpp"

#include <array>
#include <numeric>

namespace relievo {
namespace {

/// A void neighbour counts as the centre.
float blend_three(float before, float centre, float after) {
    const float one = before - centre;
    const float other = after - centre;
    return centre + (0.25F * ((is_void(one) ? 0 : one) + (is_void(other) ? 0 : other)));
}

/// A 1-2-1 filter whose taps are `gap` apart. Within that of an edge it leaves the cells alone in that
/// direction, which keeps a plane a plane.
void blur_once(Grid<float>& grid, Grid<float>& scratch, int gap) {
    for (int y = 0; y < grid.rows(); ++y) {
        const bool inner = y >= gap && y + gap < grid.rows();
        const auto above = grid.row(inner ? y - gap : y);
        const auto below = grid.row(inner ? y + gap : y);
        const auto here = grid.row(y);
        const auto out = scratch.row(y);
        for (std::size_t x = 0; x < out.size(); ++x) {
            out[x] = blend_three(above[x], here[x], below[x]);
        }
    }
    for (int y = 0; y < grid.rows(); ++y) {
        const auto in = scratch.row(y);
        const auto out = grid.row(y);
        std::ranges::copy(in, out.begin());
        for (int x = gap; x + gap < grid.columns(); ++x) {
            out[x] = blend_three(in[x - gap], in[x], in[x + gap]);
        }
    }
}

/// Nearly Gaussian, and reaching 2 * radius - 1 cells: the "à trous" cascade.
void blur(Grid<float>& grid, Grid<float>& scratch, int radius) {
    for (int gap = radius; gap >= 1; gap /= 2) {
        blur_once(grid, scratch, gap);
    }
}

/// Starts from a blur wide enough to span a terrace, then pushes it back between each cell's bounds, in ever
/// finer strokes. Simply clamping the blur would leave a crease along every contour.
class SmoothedHeights final : public HeightSource {
public:
    SmoothedHeights(std::shared_ptr<const HeightSource> stored, float step, const HeightRange& range)
        : stored_(std::move(stored)), reach_(0.499F * step), range_(range) {}

    [[nodiscard]] glm::ivec2 size() const override { return stored_->size(); }
    [[nodiscard]] bool has_level(int level) const override { return stored_->has_level(level); }

    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const override {
        if (level > 0) {
            return stored_->read(level, rect);
        }
        Grid<float> heights(rect.size());
        for (const CellRect& block : blocks_of(rect, {1024, 512})) {
            const CellRect padded = block.grown(kMargin).clipped(full_rect(size()));
            heights.paste(smoothed(stored_->read(0, padded)), block.moved(-padded.begin),
                          block.begin - rect.begin);
        }
        return heights;
    }

private:
    static constexpr int kFirstRadius = 8;
    static constexpr std::array kStrokes{8, 4, 4, 2, 2, 1, 1, 1};
    static constexpr int kMargin =
        (2 * std::accumulate(kStrokes.begin(), kStrokes.end(), kFirstRadius)) - (kStrokes.size() + 1);

    [[nodiscard]] float bounded(float height, float stored) const {
        const float lowest = std::max(stored - reach_, range_.low);
        const float highest = std::min(stored + reach_, range_.high);
        return std::min(std::max(height, lowest), highest);
    }

    [[nodiscard]] Grid<float> smoothed(const Grid<float>& stored) const {
        constexpr float kOverRelaxation = 1.8F;
        Grid<float> heights = stored;
        Grid<float> push(stored.size());
        Grid<float> scratch(stored.size());
        const auto cells = heights.cells();
        blur(heights, scratch, kFirstRadius);
        for (const int radius : kStrokes) {
            std::ranges::transform(cells, stored.cells(), push.cells().begin(),
                                   [this](float height, float own) { return bounded(height, own) - height; });
            blur(push, scratch, radius);
            std::ranges::transform(cells, push.cells(), cells.begin(),
                                   [](float height, float by) { return height + (kOverRelaxation * by); });
        }
        std::ranges::transform(cells, stored.cells(), cells.begin(),
                               [this](float height, float own) { return bounded(height, own); });
        return heights;
    }

    std::shared_ptr<const HeightSource> stored_;
    float reach_;
    HeightRange range_;
};

} // namespace

std::optional<TerraceLevels> find_levels(const HeightSource& heights) {
    constexpr std::size_t kMaxLevels = 256;
    const std::vector<CellRect> rects = survey_rects(heights.size(), 1 << 22);
    std::vector<float> levels;
    for (const CellRect& rect : rects) {
        for (const CellRect& strip : blocks_of(rect, {rect.size().x, 64})) {
            const Grid<float> cells = heights.read(0, strip);
            float last = kVoid;
            for (const float height : cells.cells()) {
                if (is_void(height) || std::exchange(last, height) == height) {
                    continue;
                }
                if (const auto above = std::ranges::lower_bound(levels, height);
                    above == levels.end() || *above != height) {
                    levels.insert(above, height);
                }
                if (levels.size() > kMaxLevels) {
                    return std::nullopt;
                }
            }
        }
    }
    TerraceLevels found{.count = static_cast<int>(levels.size()), .exact = rects.size() == 1};
    for (std::size_t i = 1; i < levels.size(); ++i) {
        found.min_step = i == 1 ? levels[1] - levels[0] : std::min(found.min_step, levels[i] - levels[i - 1]);
    }
    return found;
}

std::shared_ptr<const HeightSource> with_terraces_smoothed(std::shared_ptr<const HeightSource> heights,
                                                           float step, const HeightRange& range) {
    return std::make_shared<SmoothedHeights>(std::move(heights), step, range);
}

} // namespace relievo
