#include "core/geometry.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <limits>

namespace relievo {

std::optional<RaySpan> Bounds::clip(glm::dvec2 from, glm::dvec2 to) const {
    const auto span = Box{{low, 0}, {high, 0}}.clip({{from, 0}, {to - from, 0}});
    return span && span->enter < std::min(span->leave, 1.0)
               ? std::optional(RaySpan{span->enter, std::min(span->leave, 1.0)})
               : std::nullopt;
}

double Box::diagonal() const {
    return glm::distance(low, high);
}

std::array<glm::dvec3, 8> Box::corners() const {
    std::array<glm::dvec3, 8> result{};
    for (unsigned i = 0; i < result.size(); ++i) {
        result[i] = glm::mix(low, high, glm::bvec3((i & 1U) != 0, (i & 2U) != 0, (i & 4U) != 0));
    }
    return result;
}

double Box::distance_to(const glm::dvec3& point) const {
    return glm::distance(point, glm::clamp(point, low, high));
}

std::optional<RaySpan> Box::clip(const Ray& ray) const {
    RaySpan span{.enter = 0, .leave = std::numeric_limits<double>::infinity()};
    for (int axis = 0; axis < 3; ++axis) {
        if (ray.direction[axis] == 0) {
            if (ray.origin[axis] < low[axis] || ray.origin[axis] > high[axis]) {
                return std::nullopt;
            }
            continue;
        }
        const double to_low = (low[axis] - ray.origin[axis]) / ray.direction[axis];
        const double to_high = (high[axis] - ray.origin[axis]) / ray.direction[axis];
        span.enter = std::max(span.enter, std::min(to_low, to_high));
        span.leave = std::min(span.leave, std::max(to_low, to_high));
    }
    return span.enter <= span.leave ? std::optional(span) : std::nullopt;
}

// Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes from the World-View-Projection Matrix".
Frustum::Frustum(const glm::dmat4& to_clip) {
    const glm::dvec4 x = glm::row(to_clip, 0);
    const glm::dvec4 y = glm::row(to_clip, 1);
    const glm::dvec4 w = glm::row(to_clip, 3);
    planes_ = {w + x, w - x, w + y, w - y};
}

bool Frustum::touches(const Box& box) const {
    return std::ranges::all_of(planes_, [&](const glm::dvec4& plane) {
        const glm::dvec3 normal(plane);
        const glm::dvec3 innermost = glm::mix(box.low, box.high, glm::greaterThan(normal, glm::dvec3(0)));
        return glm::dot(normal, innermost) + plane.w >= 0;
    });
}

} // namespace relievo
