#include "analysis/gradient.hpp"

#include "scene/camera.hpp"

#include <glm/trigonometric.hpp>

namespace relievo {

Grid<float> with_margin(const Dem& dem, const CellRect& rect) {
    const CellRect present = rect.grown(1).clipped(full_rect(dem.size));
    Grid<float> heights(rect.size() + 2, kVoid);
    heights.paste(dem.read(0, present), full_rect(present.size()), present.begin - rect.begin + 1);
    return heights;
}

glm::dvec2 horn_gradient(const Grid<float>& heights, glm::ivec2 at) {
    const auto along = [&](glm::ivec2 way) {
        double sum = 0;
        double weights = 0;
        for (int side = -1; side <= 1; ++side) {
            const glm::ivec2 middle = at + glm::ivec2(way.y, way.x) * side;
            const float before = heights[middle - way];
            const float after = heights[middle + way];
            if (!is_void(heights[middle]) && !(is_void(before) && is_void(after))) {
                const double weight = side == 0 ? 2 : 1;
                sum += weight * slope_at(before, heights[middle], after, 1, 1);
                weights += weight;
            }
        }
        return sum / std::max(weights, 1.0);
    };
    return {along({1, 0}), along({0, 1})};
}

double slope_degrees(glm::dvec2 gradient) {
    return glm::degrees(std::atan(glm::length(gradient)));
}

std::optional<double> aspect_degrees(glm::dvec2 gradient) {
    return gradient != glm::dvec2(0) ? std::optional(bearing_of(-gradient)) : std::nullopt;
}

} // namespace relievo
