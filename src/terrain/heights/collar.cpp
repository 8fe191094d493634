#include "terrain/heights/collar.hpp"

#include "core/translation.hpp"
#include "terrain/heights/summary.hpp"

#include <fmt/format.h>

#include <ranges>

namespace relievo {
namespace {

enum class Border : std::uint8_t {
    Natural,
    Wall,     ///< Most of the ground beside it is far off, though some comes near.
    Detached, ///< No ground comes near it.
};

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
            const auto x =
                band % 2 == 0
                    ? std::ranges::adjacent_find(row, crosses) - row.begin()
                    : row.rend() - std::ranges::adjacent_find(row | std::views::reverse, crosses) - 1;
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

/// How the cells at exactly `height` meet the others, judged from windows on their border.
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

Cure as_nodata(float stored) {
    return {tr("Make Them Voids"), "nodata", fmt::format("{}", stored)};
}

} // namespace

std::optional<float> find_detached_marker(const Pyramid& pyramid, glm::dvec2 scaling, ImportNotes& notes) {
    for (const float height : {pyramid.stats().range.low, pyramid.stats().range.high}) {
        // Scaling has rounded it. Adding zero takes the sign off -0.
        const double unscaled = std::round(100 * (height - scaling.y) / scaling.x) / 100;
        const float stored = (scaling == glm::dvec2(1, 0) ? height : static_cast<float>(unscaled)) + 0.0F;
        const bool exactly = static_cast<float>((stored * scaling.x) + scaling.y) == height;
        const Border border =
            exactly && looks_like_marker(stored) ? border_of(pyramid, height) : Border::Natural;
        if (border == Border::Detached) {
            return stored;
        }
        if (border == Border::Wall) {
            notes.warn(Topic::Voids,
                       tr("The cells of exactly {} end in a wall, so they may be voids", stored),
                       as_nodata(stored));
        }
    }
    return std::nullopt;
}

void doubt_blended_markers(const Pyramid& pyramid, glm::dvec2 scaling, const VoidMarkers& markers,
                           ImportNotes& notes) {
    constexpr float kLowestLand = -450; // Metres.
    for (const auto& [marker, kept] : markers.found()) {
        Samples samples = coarse_level(pyramid, 300'000);
        const auto valid = std::ranges::partition(samples.heights.cells(), is_void);
        const double height = (marker * scaling.x) + scaling.y;
        const auto level = std::ranges::count_if(
            valid, [=](float each) { return std::abs(each - height) < 1e-6 * std::abs(height); });
        if (kept && level > 4 &&
            1000 * level > std::ssize(valid)) { // A trench has few cells at any one depth.
            notes.warn(Topic::Voids, tr("Many cells are exactly {}, so they may be voids", marker),
                       as_nodata(marker));
        } else if (const float lowest = pyramid.stats().range.low;
                   !kept && height < 0 && lowest < kLowestLand && percentile(valid, 0.25) > 0) {
            notes.warn(Topic::Voids,
                       tr("Land with heights down to {:g} m: resampling may have blended {} into the ground "
                          "beside the voids",
                          lowest, marker));
        }
    }
}

} // namespace relievo
