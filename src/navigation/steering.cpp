#include "navigation/steering.hpp"

#include "navigation/camera_moves.hpp"

#include <algorithm>

namespace relievo {
namespace {

constexpr double kDegreesPerSecond = 60;

double longer_cell_side(const TerrainCollider& collider) {
    const glm::dvec2 cell = collider.placement.cell_size(collider.real->size());
    return std::max(cell.x, cell.y);
}

Bounds footprint_of(const TerrainCollider& collider) {
    const Box box = collider.placement.occupied_bounds();
    return {horizontal(box.low), horizontal(box.high)};
}

double distance_outside(const Bounds& bounds, glm::dvec2 point) {
    return glm::distance(point, glm::clamp(point, bounds.low, bounds.high));
}

/// Degrees a second to the right, for a camera that flies forward and has the terrain's edge in the middle of
/// its view.
double turn_from_edge(const Camera& camera, const TerrainCollider& collider) {
    const Bounds footprint = footprint_of(collider);
    const double shorter = std::min(footprint.size().x, footprint.size().y);
    const Bounds inner = footprint.grown(glm::dvec2(-std::min(6 * cruising_height(collider), 0.2 * shorter)));
    const double reach = nearness(camera, collider) / std::max(-camera.forward().y, 0.2);
    const glm::dvec2 here = horizontal(camera.position);
    const double overshoot =
        distance_outside(inner, here + horizontal(camera.forward()) * reach) - distance_outside(inner, here);
    const glm::dvec2 inward = footprint.centre() - here;
    const double off_course = std::remainder(bearing_of(inward) - camera.heading, 360);
    return std::clamp(3 * overshoot / reach, 0.0, 1.0) * std::clamp(off_course, -50.0, 50.0);
}

/// How much of a level velocity is allowed. Leaving the terrain is, only while it stays in view.
double freedom_to_leave(const Camera& camera, const TerrainCollider& collider, glm::dvec2 velocity) {
    const Bounds footprint = footprint_of(collider);
    const glm::dvec2 here = horizontal(camera.position);
    const glm::dvec2 outward = here - glm::clamp(here, footprint.low, footprint.high);
    if (glm::dot(outward, velocity) <= 0) {
        return 1;
    }
    const double facing =
        glm::dot(horizontal(direction(camera.heading, 0)), glm::normalize(footprint.centre() - here));
    return std::max(glm::smoothstep(0.8, 0.9, facing),
                    1 - glm::smoothstep(0.0, 0.5, glm::length(outward) / nearness(camera, collider)));
}

/// The ground, and beyond its edge a slope that rises gently away, from which there is still ground to see.
double flight_floor(const TerrainCollider& collider, glm::dvec2 point) {
    constexpr double kRise = 0.18;
    const Bounds footprint = footprint_of(collider);
    const glm::dvec2 nearest = glm::clamp(point, footprint.low, footprint.high);
    return collider.floor_under({nearest.x, 0, nearest.y}) + (kRise * glm::distance(point, nearest));
}

/// The least vertical velocity that keeps `clearance` over the ground of the next two seconds.
double least_climb(const Camera& camera, const TerrainCollider& collider, glm::dvec2 velocity,
                   double clearance) {
    constexpr double kGlideSlope = 0.3;
    constexpr double kPerSecond = 1.6;
    const glm::dvec2 here = horizontal(camera.position);
    double ground = flight_floor(collider, here);
    for (const double seconds : {0.6, 1.2, 2.0}) {
        const glm::dvec2 way = velocity * seconds;
        ground = std::max(ground, flight_floor(collider, here + way) - (kGlideSlope * glm::length(way)));
    }
    const double shortfall = ground + clearance - camera.position.y;
    // A camera that has been put lower rises only as it moves on.
    return kPerSecond * shortfall *
           (shortfall > 0 ? std::min(1.0, glm::length(velocity) / nearness(camera, collider)) : 1);
}

Camera flown(Camera camera, const TerrainCollider& collider, const glm::dvec3& move, bool aiming,
             double seconds) {
    constexpr double kCruisingPitch = -11;
    const double speed = nearness(camera, collider);
    const glm::dvec3 wanted =
        (camera.right() * move.x + glm::dvec3(0, move.y, 0) + camera.forward() * move.z) * speed;
    const glm::dvec2 level = horizontal(wanted) * freedom_to_leave(camera, collider, horizontal(wanted));
    const double clearance = cruising_height(collider) * (move.y < -0.1 ? 0.6 : 1);
    const double climb = std::max(wanted.y, least_climb(camera, collider, level, clearance));
    if (!aiming) {
        camera.heading = std::remainder(
            camera.heading + (turn_from_edge(camera, collider) * std::max(move.z, 0.0) * seconds), 360);
        // As much of a dive as the ground takes away raises the eyes.
        const double checked = std::max(std::min(climb, 0.0) - wanted.y, 0.0) / speed;
        camera.pitch += std::max(kCruisingPitch - camera.pitch, 0.0) * 4 * checked * seconds;
        // Sinking beside the terrain, the eyes stay on it.
        if (const Bounds footprint = footprint_of(collider);
            move.y < 0 && !footprint.contains(horizontal(camera.position))) {
            const double middle =
                glm::degrees(std::atan2(collider.placement.bounds().centre().y - camera.position.y,
                                        glm::distance(footprint.centre(), horizontal(camera.position))));
            camera.pitch +=
                std::max(std::min(middle, kCruisingPitch) - camera.pitch, 0.0) * 8 * -move.y * seconds;
        }
    }
    camera.position += glm::dvec3(level.x, climb, level.y) * seconds;
    return camera;
}

/// An orthographic view has no depth to fly into: forward slides over the ground, and climbing zooms out.
Camera slid(Camera camera, const glm::dvec3& move, double seconds) {
    camera.position += (camera.right() * move.x + direction(camera.heading, 0) * move.z) *
                       (camera.ortho_height / 2 * seconds);
    camera.ortho_height *= std::exp(move.y * seconds);
    return camera;
}

} // namespace

double cruising_height(const TerrainCollider& collider) {
    return std::min(16 * longer_cell_side(collider), collider.placement.size() / 20);
}

Camera steered(Camera camera, const TerrainCollider& collider, const Steering& steering, double seconds) {
    constexpr double kLongestStep = 1.0 / 500; // Seconds. Also keeps the camera from jumping through a ridge.
    constexpr double kZoomPerSecond = 3;
    const double haste = steering.haste();
    if (steering.zoom != 0) {
        camera = zoomed(camera, collider, point_along(camera.axis(), collider),
                        std::pow(kZoomPerSecond, -steering.zoom * haste * seconds));
    }
    if (steering.orbit != glm::dvec2(0)) {
        camera = orbited(camera, collider, point_along(camera.axis(), collider),
                         steering.orbit * kDegreesPerSecond * seconds);
    }
    const glm::dvec3 move = steering.move / std::max(1.0, glm::length(steering.move));
    const bool turning = steering.turn != glm::dvec2(0);
    const int steps = static_cast<int>(std::ceil(seconds / kLongestStep));
    for (int i = 0; i < steps; ++i) {
        const double step = seconds / steps;
        if (turning) {
            camera = turned(camera, collider, steering.turn * kDegreesPerSecond * std::sqrt(haste) * step);
        }
        if (move != glm::dvec3(0)) {
            camera = constrained(camera.orthographic() ? slid(camera, move, haste * step)
                                                       : flown(camera, collider, move,
                                                               steering.aiming || turning, haste * step),
                                 collider);
        }
    }
    return camera;
}

double eye_height(const TerrainCollider& collider, std::optional<double> height) {
    constexpr double kEyeMetres = 1.7;
    const Placement& placement = collider.placement;
    const double eye =
        placement.true_scale
            ? height.value_or(kEyeMetres) * placement.scale
            : height.value_or(kEyeMetres * std::min(longer_cell_side(collider), placement.size() / 500));
    return std::max(eye, collider.clearance());
}

double open_heading(const TerrainCollider& collider, const glm::dvec3& point, double preferred) {
    constexpr double kOpenSlope = 0.2; // About 11 degrees, which leaves a third of the picture for the sky.
    const double eye = collider.floor_under(point) + eye_height(collider, {});
    const auto skyline = [&](double heading) {
        double steepest = kOpenSlope;
        for (const double cells : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
            const double distance = cells * longer_cell_side(collider);
            const double ground = collider.floor_under(point + direction(heading, 0) * distance);
            steepest = std::max(steepest, (ground - eye) / distance);
        }
        return steepest;
    };
    double best = preferred;
    for (int turn = 15; turn <= 180; turn += 15) {
        best = std::ranges::min({best, preferred + turn, preferred - turn}, {}, skyline);
    }
    return best;
}

Camera walked(Camera camera, const TerrainCollider& collider, const Steering& steering, double seconds,
              double eye) {
    camera = swung(camera, camera.position, (steering.turn - steering.orbit) * kDegreesPerSecond * seconds);
    // At a true walking pace, the view over coarse cells would not seem to change.
    const double pace = std::max(3 * eye, longer_cell_side(collider) / 2) * steering.haste();
    const glm::dvec3 way = camera.right() * steering.move.x + direction(camera.heading, 0) * steering.move.z;
    const Box bounds = collider.placement.bounds();
    const glm::dvec3 next = glm::clamp(
        camera.position + way * (pace * seconds / std::max(1.0, glm::length(way))), bounds.low, bounds.high);
    if (!std::isnan(collider.real->height_at(collider.placement.uv_at(next)))) {
        camera.position = next;
    }
    camera.position.y = collider.floor_under(camera.position) + eye;
    return camera;
}

} // namespace relievo
