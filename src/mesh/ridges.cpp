#include "mesh/ridges.hpp"

#include <glm/geometric.hpp>

namespace relievo {
namespace {

/// Sets `cover` to 255 within `radius` of the segment, with a ramp a cell wide at its edge.
void cover_segment(Grid<std::uint8_t>& cover, glm::dvec2 from, glm::dvec2 to, glm::dvec2 cell,
                   double radius) {
    const double ramp = std::max(cell.x, cell.y);
    const double reach = radius + ramp;
    const CellRect near = CellRect{glm::floor((glm::min(from, to) - reach) / cell),
                                   glm::ceil((glm::max(from, to) + reach) / cell) + 1.0}
                              .clipped(full_rect(cover.size()));
    const glm::dvec2 way = to - from;
    for (int y = near.begin.y; y < near.end.y; ++y) {
        for (int x = near.begin.x; x < near.end.x; ++x) {
            const glm::dvec2 offset = glm::dvec2(x, y) * cell - from;
            const double along =
                std::clamp(glm::dot(offset, way) / std::max(glm::dot(way, way), 1e-30), 0.0, 1.0);
            const double coverage =
                std::clamp(0.5 + ((radius - glm::distance(offset, way * along)) / ramp), 0.0, 1.0);
            cover(x, y) = std::max(cover(x, y), static_cast<std::uint8_t>(255 * coverage));
        }
    }
}

} // namespace

bool raise_lines(Grid<float>& heights, std::span<const std::shared_ptr<const Polylines>> lines,
                 const Bounds& uv_bounds, glm::dvec2 extent, const RaisedLine& ridge) {
    Grid<std::uint8_t> cover(heights.size());
    const glm::dvec2 cell = extent / glm::dvec2(heights.size() - 1);
    const auto add = [&](glm::dvec2 from, glm::dvec2 to) {
        from = (from - uv_bounds.low) / uv_bounds.size() * extent;
        to = (to - uv_bounds.low) / uv_bounds.size() * extent;
        const auto part = Bounds{glm::dvec2(0), extent}.grown(glm::dvec2(ridge.width)).clip(from, to);
        // In short pieces, so that a diagonal does not visit all of its box.
        const int pieces = part ? 1 + static_cast<int>(glm::distance(from, to) * (part->leave - part->enter) /
                                                       (ridge.width + (8 * cell.x)))
                                : 0;
        const auto point = [&](double i) {
            return glm::mix(from, to, std::lerp(part->enter, part->leave, i / pieces));
        };
        for (int i = 0; i < pieces; ++i) {
            cover_segment(cover, point(i), point(i + 1), cell, ridge.width / 2);
        }
    };
    for (const auto& each : lines) {
        for (const Polylines::Run& run : each->runs) {
            for (std::size_t i = run.first + 1; i < run.first + run.count; ++i) {
                add(each->points[i - 1], each->points[i]);
            }
        }
    }
    std::ranges::transform(heights.cells(), cover.cells(), heights.cells().begin(),
                           [&](float height, std::uint8_t coverage) {
                               return static_cast<float>(height + (ridge.height * coverage / 255));
                           });
    return std::ranges::max(cover.cells()) > 0;
}

} // namespace relievo
