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

double tan_half(double fov) {
    return std::tan(glm::radians(fov) / 2);
}

/// How far a point lies to the right of the camera, above it and ahead of it.
glm::dvec3 seen_from(const Camera& camera, const glm::dvec3& point) {
    return (point - camera.position) * glm::dmat3(camera.right(), camera.up(), camera.forward());
}

} // namespace

double bearing_of(glm::dvec2 way) {
    return std::fmod(glm::degrees(std::atan2(way.x, -way.y)) + 360, 360);
}

glm::dvec3 direction(double azimuth, double altitude) {
    const double level = std::cos(glm::radians(altitude));
    return {std::sin(glm::radians(azimuth)) * level, std::sin(glm::radians(altitude)),
            -std::cos(glm::radians(azimuth)) * level};
}

double distance_spanning(double span, double fov) {
    return span / (2 * tan_half(fov));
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
    return orthographic() ? ortho_height : 2 * tan_half(fov) * distance;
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
    const glm::dvec2 slopes = glm::dvec2(aspect, 1) * tan_half(camera.fov) * kFill;
    double distance = 0;
    for (const glm::dvec3& corner : bounds.corners()) {
        const glm::dvec3 at = seen_from(camera, corner);
        distance = std::max(distance, std::max(std::abs(at.x) / slopes.x, std::abs(at.y) / slopes.y) - at.z);
    }
    return distance;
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

Camera fitted(Camera camera, std::span<const glm::dvec3> points, const Bounds& frame, double aspect) {
    // Each side of the frame is a plane through the eye. Push each in until it touches a point: opposite
    // planes then meet in a line, and the eye goes as far back as the further of the two lines.
    const glm::dvec2 slopes = glm::dvec2(aspect, 1) * tan_half(camera.fov);
    const Bounds sides{frame.low * slopes, frame.high * slopes};
    const glm::dmat3 axes(camera.right(), camera.up(), camera.forward());
    Bounds reach;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 at = point * axes;
        reach.include(Bounds{glm::dvec2(at) - sides.low * at.z, glm::dvec2(at) - sides.high * at.z});
    }
    const glm::dvec2 depths = -reach.size() / sides.size();
    const double depth = std::min(depths.x, depths.y);
    camera.position = axes * glm::dvec3(reach.centre() + sides.centre() * depth, depth);
    return camera;
}

Camera with_fov(Camera camera, double fov, const glm::dvec3& pivot) {
    const glm::dvec3 at = seen_from(camera, pivot);
    camera.position -=
        (camera.right() * at.x + camera.up() * at.y) * ((tan_half(fov) / tan_half(camera.fov)) - 1);
    camera.fov = fov;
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
