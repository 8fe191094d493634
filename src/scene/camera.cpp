#include "scene/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace relievo {
namespace {

constexpr double kFill = 0.96; ///< The fraction of the picture's width or height that a box may take.

double tan_half_fov() {
    return std::tan(glm::radians(kFieldOfViewDegrees) / 2);
}

/// How far a point lies to the right of the camera, above it and ahead of it.
glm::dvec3 seen_from(const Camera& camera, const glm::dvec3& point) {
    return (point - camera.position) * glm::dmat3(camera.right(), camera.up(), camera.forward());
}

/// How far the camera must back off for the box just to fit the picture. Negative if it could move in.
double retreat_to_fit(const Camera& camera, const Box& bounds, double aspect) {
    const glm::dvec2 slopes = glm::dvec2(aspect, 1) * tan_half_fov() * kFill;
    double retreat = std::numeric_limits<double>::lowest();
    for (const glm::dvec3& corner : bounds.corners()) {
        const glm::dvec3 at = seen_from(camera, corner);
        retreat = std::max(retreat, std::max(std::abs(at.x) / slopes.x, std::abs(at.y) / slopes.y) - at.z);
    }
    return retreat;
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

double fitting_distance(Camera camera, const Box& bounds, double aspect) {
    camera.position = bounds.centre();
    return retreat_to_fit(camera, bounds, aspect);
}

double fitting_span(Camera camera, const Box& bounds, double aspect) {
    camera.position = bounds.centre();
    double span = 0;
    for (const glm::dvec3& corner : bounds.corners()) {
        const glm::dvec3 at = glm::abs(seen_from(camera, corner));
        span = std::max({span, 2 * at.x / aspect, 2 * at.y});
    }
    return span / kFill;
}

Camera swung(const Camera& camera, const glm::dvec3& pivot, glm::dvec2 degrees) {
    Camera after = camera;
    after.heading = std::remainder(camera.heading + degrees.x, 360);
    after.pitch = std::clamp(camera.pitch + degrees.y, -90.0, camera.orthographic() ? 0.0 : 90.0);
    after.position =
        pivot - glm::dmat3(after.right(), after.up(), after.forward()) * seen_from(camera, pivot);
    return after;
}

Camera home_view(const Box& bounds, double aspect) {
    Camera camera{.position = bounds.centre(), .pitch = -36};
    // Back off until every corner shows. Perspective then leaves the box low in the picture, so centre it and
    // fit again.
    for (int round = 0; round < 8; ++round) {
        camera.position -= camera.forward() * retreat_to_fit(camera, bounds, aspect);
        const auto slope = [&](const glm::dvec3& corner) {
            return seen_from(camera, corner).y / seen_from(camera, corner).z;
        };
        const auto [lowest, highest] = std::ranges::minmax(bounds.corners(), {}, slope);
        camera.position +=
            camera.up() * (slope(lowest) + slope(highest)) * 0.4 * seen_from(camera, bounds.centre()).z;
    }
    camera.position -= camera.forward() * retreat_to_fit(camera, bounds, aspect);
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
