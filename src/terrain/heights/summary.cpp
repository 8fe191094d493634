#include "terrain/heights/summary.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

/// `last` is the place of the DEM's last cell among the samples of `grid`.
CoarseMask interior_of(const Grid<float>& grid, glm::dvec2 last) {
    constexpr int kFromEdge = 6; // Both in squares of the mask.
    constexpr double kFromVoid = 2;
    const glm::dvec2 square = last / double{kCoarseMaskSide};
    CoarseMask interior;
    for (int y = kFromEdge; y < kCoarseMaskSide - kFromEdge; ++y) {
        for (int x = kFromEdge; x < kCoarseMaskSide - kFromEdge; ++x) {
            const glm::dvec2 corner(x, y);
            const Grid<float> around = grid.crop({glm::floor((corner - kFromVoid) * square),
                                                  glm::ceil((corner + 1.0 + kFromVoid) * square) + 1.0});
            interior[(y * kCoarseMaskSide) + x] =
                std::ranges::none_of(around.cells(), [](float height) { return is_void(height); });
        }
    }
    return interior;
}

} // namespace

Samples coarse_level(const Pyramid& pyramid, std::size_t max_count) {
    const int level =
        level_within(pyramid.size(), max_count,
                     pyramid.source().resident() != nullptr ? 0 : pyramid.finest_resident().level);
    return pyramid.read(level, full_rect(level_size(pyramid.size(), level)));
}

DemSummary summarize(const Pyramid& pyramid, glm::dvec2 cell, bool true_slopes) {
    const Samples samples = coarse_level(pyramid, 80'000);
    const Grid<float>& grid = samples.heights;
    const double spacing = 1 << samples.level;
    Bounds occupied;
    std::vector<float> heights;
    std::vector<float> slopes;
    for (int y = 0; y < grid.rows(); ++y) {
        for (int x = 0; x < grid.columns(); ++x) {
            if (is_void(grid(x, y))) {
                continue;
            }
            heights.push_back(grid(x, y));
            occupied.include(glm::dvec2(x, y));
            const glm::dvec2 rise(grid(std::max(x - 1, 0), y) - grid(x, y),
                                  grid(x, std::max(y - 1, 0)) - grid(x, y));
            slopes.push_back(valid_max(0, static_cast<float>(glm::length(rise / (spacing * cell)))));
        }
    }
    if (heights.empty()) {
        return {};
    }

    // Summits are small, and deserve their colour more than the bottom of the deepest hollow.
    const glm::dvec2 last(pyramid.size() - 1);
    DemSummary summary{.usual = {percentile(heights, 0.005), percentile(heights, 0.999)},
                       .sea_fraction = static_cast<double>(std::ranges::count_if(
                                           heights, [](float height) { return height <= 0; })) /
                                       static_cast<double>(heights.size()),
                       .occupied = {glm::max((occupied.low - 1.0) * spacing / last, 0.0),
                                    glm::min((occupied.high + 1.0) * spacing / last, 1.0)},
                       .interior = interior_of(grid, last / spacing)};
    if (summary.usual.span() == 0) {
        summary.usual = pyramid.stats().range;
    }
    if (true_slopes) {
        // A coarse level is gentler than the cells.
        const double steep =
            glm::degrees(std::atan(percentile(slopes, 0.995) * (1 + (0.15 * samples.level))));
        summary.steep_degrees = steep < 5 ? std::max(1.0, std::ceil(steep)) : 5 * std::ceil(steep / 5);
    }
    std::erase(slopes, 0.0F); // A sea or a lake would make any coast seem gentle.
    if (!slopes.empty()) {
        summary.steep_rise = percentile(slopes, 0.9) * std::max(last.x * cell.x, last.y * cell.y);
    }
    return summary;
}

} // namespace relievo
