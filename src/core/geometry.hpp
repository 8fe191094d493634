#pragma once

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <limits>
#include <optional>

namespace relievo {

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;

    [[nodiscard]] glm::dvec3 at(double t) const { return origin + direction * t; }
};

/// A stretch of a ray, in multiples of its direction.
struct RaySpan {
    double enter;
    double leave;
};

/// An axis-aligned rectangle around some points; empty until one is included.
struct Bounds {
    glm::dvec2 low{std::numeric_limits<double>::infinity()};
    glm::dvec2 high{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] bool empty() const { return low.x > high.x || low.y > high.y; }
    [[nodiscard]] glm::dvec2 size() const { return high - low; }
    [[nodiscard]] double area() const { return empty() ? 0 : size().x * size().y; }
    [[nodiscard]] glm::dvec2 centre() const { return (low + high) / 2.0; }
    [[nodiscard]] Bounds grown(glm::dvec2 margin) const { return {low - margin, high + margin}; }

    /// False for NaN.
    [[nodiscard]] bool contains(glm::dvec2 point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
    [[nodiscard]] Bounds intersection(const Bounds& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }
    [[nodiscard]] bool touches(const Bounds& other) const { return !intersection(other).empty(); }

    /// The part of the segment that lies inside, as fractions of it.
    [[nodiscard]] std::optional<RaySpan> clip(glm::dvec2 from, glm::dvec2 to) const;

    /// Leaves NaN out.
    void include(glm::dvec2 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void include(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    bool operator==(const Bounds&) const = default;
};

/// An axis-aligned box.
struct Box {
    glm::dvec3 low{0.0};
    glm::dvec3 high{0.0};

    [[nodiscard]] glm::dvec3 centre() const { return (low + high) / 2.0; }
    [[nodiscard]] double diagonal() const;
    [[nodiscard]] std::array<glm::dvec3, 8> corners() const;
    /// Zero for a point inside.
    [[nodiscard]] double distance_to(const glm::dvec3& point) const;
    /// The part of the ray, from its origin on, that lies inside.
    [[nodiscard]] std::optional<RaySpan> clip(const Ray& ray) const;
    bool operator==(const Box&) const = default;
};

/// The four side planes of a view. Depth is left out: the near and far planes follow what is in view.
class Frustum {
public:
    explicit Frustum(const glm::dmat4& to_clip);

    /// Conservative: a box just outside a corner may pass.
    [[nodiscard]] bool touches(const Box& box) const;

private:
    std::array<glm::dvec4, 4> planes_{};
};

/// The horizontal part of a scene position: x east, y south.
[[nodiscard]] inline glm::dvec2 horizontal(const glm::dvec3& position) {
    return {position.x, position.z};
}

} // namespace relievo
