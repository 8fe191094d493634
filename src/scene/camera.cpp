#include "scene/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace relievo {
namespace {

double tan_half_fov() {
    return std::tan(glm::radians(kFieldOfViewDegrees) / 2);
}

} // namespace

glm::dvec3 direction(double azimuth, double altitude) {
    const double level = std::cos(glm::radians(altitude));
    return {std::sin(glm::radians(azimuth)) * level, std::sin(glm::radians(altitude)),
            -std::cos(glm::radians(azimuth)) * level};
}

double distance_spanning(double span) {
    return span / (2 * tan_half_fov());
}

glm::dvec3 Camera::forward() const {
    return direction(heading, pitch);
}

glm::dvec3 Camera::right() const {
    return direction(heading + 90, 0);
}

glm::dvec3 Camera::up() const {
    return direction(heading, pitch + 90);
}

double Camera::span_at(double distance) const {
    return orthographic() ? ortho_height : 2 * tan_half_fov() * distance;
}

Ray Camera::ray(glm::dvec2 point, double aspect) const {
    const glm::dvec3 offset = (right() * point.x * aspect + up() * point.y) * span_at(1) / 2.0;
    return orthographic() ? Ray{.origin = position + offset, .direction = forward()}
                          : Ray{.origin = position, .direction = glm::normalize(forward() + offset)};
}

glm::dmat4 Camera::to_clip(double aspect, double near, double far) const {
    const double scale = 2 / span_at(1);
    const glm::dvec4 x(right() * scale / aspect, 0);
    const glm::dvec4 y(up() * scale, 0);
    const glm::dvec4 depth(forward(), 0);
    const glm::dvec4 one(0, 0, 0, 1);
    return glm::transpose(orthographic() ? glm::dmat4(x, y, (one * far - depth) / (far - near), one)
                                         : glm::dmat4(x, y, one * near, depth));
}

Camera home_view(const Box& bounds, double aspect) {
    constexpr double kPitch = -35;
    constexpr double kFill = 0.94; // Share of the picture's width or height that the box may take.
    Camera camera{.pitch = kPitch};

    // Push two opposite frustum planes against the box. The eye lies on the line where they meet.
    struct Fit {
        double across;
        double along;
    };
    const auto fit = [&](const glm::dvec3& axis, double slope) {
        double upper = std::numeric_limits<double>::lowest();
        double lower = upper;
        for (const glm::dvec3& corner : bounds.corners()) {
            const double reach = slope * glm::dot(corner, camera.forward());
            upper = std::max(upper, glm::dot(corner, axis) - reach);
            lower = std::max(lower, -glm::dot(corner, axis) - reach);
        }
        return Fit{.across = (upper - lower) / 2, .along = -(upper + lower) / (2 * slope)};
    };
    const Fit wide = fit(camera.right(), tan_half_fov() * kFill * aspect);
    const Fit tall = fit(camera.up(), tan_half_fov() * kFill);
    camera.position = camera.right() * wide.across + camera.up() * tall.across +
                      camera.forward() * std::min(wide.along, tall.along);
    return camera;
}

Camera top_view(const Box& bounds, double aspect) {
    const glm::dvec3 size = bounds.high - bounds.low;
    const double span = std::max(size.z, size.x / aspect);
    return {.position = {bounds.centre().x, bounds.high.y + distance_spanning(span), bounds.centre().z},
            .pitch = -90,
            .ortho_height = span};
}

} // namespace relievo
