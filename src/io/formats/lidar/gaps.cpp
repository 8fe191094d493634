#include "io/formats/lidar/gaps.hpp"

#include "core/heights.hpp"

#include <utility>

namespace relievo {
namespace {

/// What the spans across each void add up to.
struct Spans {
    Grid<float> mean;
    Grid<float> weight;
    Grid<std::uint8_t> count;

    /// Between two cells that are `steps` times `way` apart.
    void add(const Grid<float>& values, glm::ivec2 end, glm::ivec2 way, int steps) {
        const float own = 1.0F / static_cast<float>(steps) /
                          static_cast<float>(steps * ((way.x * way.x) + (way.y * way.y)));
        const float start = values[end - way * steps];
        for (int i = 1; i < steps; ++i) {
            const glm::ivec2 cell = end - way * i;
            const float value =
                std::lerp(values[end], start, static_cast<float>(i) / static_cast<float>(steps));
            weight[cell] += own;
            mean[cell] += (value - mean[cell]) * (own / weight[cell]);
            ++count[cell];
        }
    }

    /// Row by row, for the cache's sake, with the length so far of the void on each line.
    void add_all(const Grid<float>& values, glm::ivec2 way, const Progress& progress) {
        constexpr int kUnbounded = -1;
        std::vector<int> voids(values.columns() + values.rows(), kUnbounded);
        for (int y = 0; y < values.rows(); ++y) {
            progress.throw_if_cancelled();
            for (int x = 0; x < values.columns(); ++x) {
                int& length = voids[way.y == 0 ? y : x - (way.x * y) + (way.x > 0 ? values.rows() : 0)];
                if (is_void(values(x, y))) {
                    length += length != kUnbounded ? 1 : 0;
                } else if (const int before = std::exchange(length, 0); before > 0) {
                    add(values, {x, y}, way, before + 1);
                }
            }
        }
    }
};

void fill(Grid<float>& values, bool wide, const Progress& progress) {
    constexpr float kShortSpanWeight = 1.0F / (8 * 8); // Such a gap is closed even on the outline.
    Spans spans{Grid<float>(values.size()), Grid<float>(values.size()), Grid<std::uint8_t>(values.size())};
    for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
        spans.add_all(values, way, progress);
    }
    for (std::size_t i = 0; i < values.cells().size(); ++i) {
        if ((wide && spans.count.cells()[i] >= 3) || spans.weight.cells()[i] >= kShortSpanWeight) {
            values.cells()[i] = spans.mean.cells()[i];
        }
    }
}

} // namespace

void fill_gaps(Grid<float>& values, const Progress& progress) {
    // Where points are sparse, the first pass leaves a comb of spans, and the others close it.
    for (int pass = 0; pass < 3 && count_voids(values.cells()) > 0; ++pass) {
        fill(values, true, progress);
    }
}

void fill_pinholes(Grid<float>& values, const Progress& progress) {
    fill(values, false, progress);
}

} // namespace relievo
