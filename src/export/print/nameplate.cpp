#include "export/print/nameplate.hpp"

#include <glm/glm.hpp>

namespace relievo {

FrontWall front_wall(const Rings& region) {
    const double min_southward = std::cos(glm::radians(50.0));
    const double min_straightness = std::cos(glm::radians(8.0));
    const Bounds bounds = bounds_of(region);
    FrontWall best;
    double best_score = 0;
    for (const Ring& ring : region) {
        // A ring runs clockwise, so its front runs west.
        const auto point = [&](std::size_t i) { return glm::dvec2(ring[i % ring.size()]); };
        const auto way = [&](std::size_t i) { return glm::normalize(point(i + 1) - point(i)); };
        const auto faces_south = [&](std::size_t i) { return -way(i).x > min_southward; };
        const auto runs_on = [&](std::size_t i) {
            return faces_south(i) && faces_south(i + 1) && glm::dot(way(i), way(i + 1)) > min_straightness;
        };
        const std::size_t edges = area_of(ring) > 0 ? ring.size() : 0;
        for (std::size_t first = 1; first <= edges; ++first) {
            if (!faces_south(first) || runs_on(first - 1)) {
                continue;
            }
            std::size_t last = first;
            double length = glm::distance(point(first), point(first + 1));
            for (; runs_on(last); ++last) {
                length += glm::distance(point(last + 1), point(last + 2));
            }
            const double forward = (point((first + last + 1) / 2).y - bounds.low.y) / bounds.size().y;
            if (const double score = length * forward * forward; score > best_score) {
                best_score = score;
                best = {point(last + 1), point(first), length};
            }
        }
    }
    return best;
}

Plaque plaque_for(const Rings& ground, double unit) {
    const Bounds bounds = bounds_of(ground);
    const double depth = std::clamp(0.12 * std::max(bounds.size().x, bounds.size().y), 8 / unit, 30 / unit);
    const double half_width = std::max(0.3 * bounds.size().x, std::min(20 / unit, bounds.size().x / 2));

    // In the middle of the widest ground at the very front.
    const Rings front =
        intersection_of(ground, {rectangle_ring({{bounds.low.x, bounds.high.y - (depth / 4)}, bounds.high})});
    const double middle =
        front.empty()
            ? bounds.centre().x
            : bounds_of(Rings{std::ranges::max(front, {}, [](const Ring& ring) { return area_of(ring); })})
                  .centre()
                  .x;
    const double x = std::max(std::min(middle, bounds.high.x - half_width), bounds.low.x + half_width);
    const Bounds face{{x - half_width, bounds.high.y}, {x + half_width, bounds.high.y + depth}};
    return {{{face.low.x, face.low.y - depth}, face.high}, face};
}

} // namespace relievo
