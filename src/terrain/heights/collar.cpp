#include "terrain/heights/collar.hpp"

namespace relievo {
namespace {

/// Cells on the border: the first in each of some bands of rows, alternately from the west and from the east.
std::vector<glm::ivec2> border_cells(const Pyramid& pyramid, float height) {
    constexpr int kBands = 12;
    const Samples& summary = pyramid.finest_resident();
    const Grid<float>* resident = pyramid.source().resident();
    const Grid<float>& grid = resident != nullptr ? *resident : summary.heights;
    const int level = resident != nullptr ? 0 : summary.level;
    const auto crosses = [=](float a, float b) { return (a == height) != (b == height) && !is_void(a + b); };

    std::vector<glm::ivec2> cells;
    for (int band = 0; band < kBands; ++band) {
        for (int y = grid.rows() * band / kBands; y < grid.rows() * (band + 1) / kBands; ++y) {
            const auto row = grid.row(y);
            const auto x = band % 2 == 0
                               ? std::ranges::adjacent_find(row, crosses) - row.begin()
                               : row.rend() - std::adjacent_find(row.rbegin(), row.rend(), crosses) - 1;
            if (x >= 0 && x < grid.columns()) {
                cells.push_back(glm::ivec2(x, y) << level);
                break;
            }
        }
    }
    // A summary blends lone cells away, and a border may run along the rows. Both leave it far off there.
    const auto errors = summary.residual_error.cells();
    const auto worst = static_cast<int>(std::ranges::max_element(errors) - errors.begin());
    cells.push_back(glm::ivec2(worst % summary.heights.columns(), worst / summary.heights.columns())
                    << summary.level);
    for (int y = 1; y < grid.rows(); ++y) {
        if (crosses(grid(grid.columns() / 2, y - 1), grid(grid.columns() / 2, y))) {
            cells.push_back(glm::ivec2(grid.columns() / 2, y) << level);
            break;
        }
    }
    return cells;
}

struct BorderSurvey {
    float height;
    HeightRange ground;       ///< Of the other cells.
    std::vector<float> jumps; ///< Across the border.
    double steps = 0;         ///< Summed between neighbours on the ground,
    double pairs = 0;         ///< which are this many,
    double level_pairs = 0;   ///< and these at one height.

    void include(float a, float b) {
        if (is_void(a + b) || (a == height && b == height)) {
            return;
        }
        ground.include(a == height ? b : a);
        if (a == height || b == height) {
            jumps.push_back(std::abs(a - b));
        } else {
            steps += std::abs(a - b);
            pairs += 1;
            level_pairs += a == b ? 1 : 0;
        }
    }

    void include(const Grid<float>& window) {
        for (int y = 0; y < window.rows(); ++y) {
            for (int x = 0; x < window.columns(); ++x) {
                if (x > 0) {
                    include(window(x, y), window(x - 1, y));
                }
                if (y > 0) {
                    include(window(x, y), window(x, y - 1));
                }
            }
        }
    }

    [[nodiscard]] float gap() const { return std::max(ground.low - height, height - ground.high); }
};

} // namespace

Border border_of(const Pyramid& pyramid, float height) {
    BorderSurvey survey{height};
    const int reach = std::clamp(2 << pyramid.finest_resident().level, 32, 256);
    for (const glm::ivec2 cell : border_cells(pyramid, height)) {
        survey.include(pyramid.read(0, CellRect{cell, cell}.grown(reach)).heights);
    }
    // Flat roofs on flat ground, or a model made of terraces, have walls by nature.
    if (survey.jumps.empty() || survey.pairs < 100 || survey.level_pairs > 0.9 * survey.pairs) {
        return Border::Natural;
    }
    const double steep = std::max(10 * survey.steps / survey.pairs, 0.1 * survey.ground.span());
    if (percentile(survey.jumps, 0.25) <= steep) {
        return Border::Natural;
    }
    if (const Grid<float>* cells = pyramid.source().resident()) {
        std::ranges::for_each(cells->cells(),
                              [&](float cell) { survey.ground.include(cell != height ? cell : kVoid); });
    }
    return survey.gap() > steep ? Border::Detached : Border::Wall;
}

} // namespace relievo
