#include "navigation/camera_moves.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

constexpr double kFurthestInDiagonals = 20;

} // namespace
double few_cells(const TerrainCollider& collider) {
    const glm::dvec2 cell = collider.placement.cell_size(collider.real->size());
    return std::min(3 * std::max(cell.x, cell.y), glm::length(collider.placement.extent) / 200);
}

double nearness(const Camera& camera, const TerrainCollider& collider) {
    return std::max({camera.position.y - collider.floor_under(camera.position),
                     collider.placement.bounds().distance_to(camera.position), few_cells(collider)});
}

double adapted_fov(const Camera& camera, const TerrainCollider& collider, double change) {
    constexpr double kFastest = 0.3;
    const double halvings = std::log2(collider.placement.size() / nearness(camera, collider));
    const double wanted = std::lerp(kHomeFov, kWideFov, std::clamp(halvings / 5, 0.0, 1.0));
    const double most = std::exp(kFastest * change);
    return std::clamp(wanted, camera.fov / most, camera.fov * most);
}

Camera constrained(Camera camera, const TerrainCollider& collider) {
    const Box bounds = collider.placement.bounds();
    const double reach = kFurthestInDiagonals * bounds.diagonal();
    camera.position = glm::clamp(camera.position, bounds.low - reach, bounds.high + reach);
    if (camera.orthographic()) {
        camera.ortho_height = std::clamp(camera.ortho_height, collider.clearance(), reach);
        camera.pitch = std::min(camera.pitch, 0.0);
        // Back along its axis, which changes no pixel, until the whole terrain is ahead.
        const glm::dvec3 forward = camera.forward();
        const double nearest = glm::dot(bounds.centre() - camera.position, forward) -
                               glm::dot((bounds.high - bounds.low) / 2.0, glm::abs(forward));
        if (const double slide = nearest - std::min(distance_spanning(camera.ortho_height), reach / 2);
            std::abs(slide) > 1e-9 * reach) {
            camera.position += forward * slide;
        }
    } else {
        camera.position.y =
            std::max(camera.position.y, collider.min_floor_under(camera.position) + collider.clearance());
    }
    return camera;
}

Camera view_from(const Viewpoint& viewpoint, const TerrainCollider& collider, const Framing& framing) {
    Camera camera;
    if (const auto* given = std::get_if<Camera>(&viewpoint)) {
        camera = *given;
    } else if (viewpoint == Viewpoint(ViewPreset::Top)) {
        constexpr double kMostTrimmed = 0.1;
        const Box piece = collider.placement.piece_bounds();
        camera = top_view(piece, framing.aspect);
        const double filling =
            std::min(piece.high.z - piece.low.z, (piece.high.x - piece.low.x) / framing.aspect);
        if (framing.framed && !collider.placement.cut && filling > (1 - kMostTrimmed) * camera.ortho_height) {
            camera.ortho_height = filling;
        }
    } else {
        camera = home_view(collider, framing);
    }
    camera.fov = framing.projection.fov.value_or(camera.fov);
    camera = constrained(camera, collider);
    return framing.projection.orthographic ? projected(camera, collider, true) : camera;
}

Camera projected(Camera camera, const TerrainCollider& collider, bool orthographic) {
    if (orthographic && !camera.orthographic()) {
        const glm::dvec3 target = point_along(camera.axis(), collider);
        camera.ortho_height = camera.span_at(glm::distance(camera.position, target));
        camera.position = target;
    }
    camera.keeps_projection = orthographic;
    return orthographic || camera.is_map() ? constrained(camera, collider) : in_perspective(camera, collider);
}

glm::dvec3 point_along(const Ray& ray, const TerrainCollider& collider) {
    if (const auto ground = collider.hit(ray)) {
        return *ground;
    }
    const Box bounds = collider.placement.bounds();
    const double altitude = ray.origin.y - collider.floor_under(ray.origin);
    const double abreast = glm::dot(bounds.centre() - ray.origin, ray.direction);
    // Low over the terrain, what is nearby sets the scale.
    return ray.at(
        std::clamp(abreast, altitude, std::max(altitude, (10 * altitude) + bounds.distance_to(ray.origin))));
}

Camera in_perspective(Camera camera, const TerrainCollider& collider) {
    if (camera.orthographic()) {
        camera.position = point_along(camera.axis(), collider) -
                          camera.forward() * distance_spanning(camera.ortho_height, camera.fov);
        camera.ortho_height = 0;
        camera.keeps_projection = false;
    }
    return constrained(camera, collider);
}

Camera turned(Camera camera, const TerrainCollider& collider, glm::dvec2 degrees) {
    if (camera.keeps_projection) {
        return orbited(camera, collider, point_along(camera.axis(), collider), degrees);
    }
    camera = in_perspective(camera, collider);
    return swung(camera, camera.position, degrees);
}

Camera orbited(Camera camera, const TerrainCollider& collider, const glm::dvec3& pivot, glm::dvec2 degrees) {
    if (camera.keeps_projection) {
        return constrained(swung(camera, pivot, degrees), collider);
    }
    const Camera before = in_perspective(camera, collider);
    // Tilting into the ground stops there. Swinging into a hillside rides up over it.
    const auto buried = [&](double tilt) {
        const glm::dvec3 position = swung(before, pivot, {degrees.x, tilt}).position;
        return position.y < collider.floor_under(position);
    };
    double tilt = degrees.y;
    if (tilt > 0 && buried(tilt)) {
        tilt = 0;
        for (int halving = 1; halving <= 12; ++halving) {
            const double further = tilt + std::ldexp(degrees.y, -halving);
            tilt = buried(further) ? tilt : further;
        }
    }
    return constrained(swung(before, pivot, {degrees.x, tilt}), collider);
}

Camera panned(Camera camera, const TerrainCollider& collider, const glm::dvec3& grabbed, const Ray& cursor) {
    // Over level ground, like a map; but towards the horizon that would fling the camera, so slide sideways.
    constexpr double kShallowestSine = 0.2;
    const bool level = cursor.direction.y < -kShallowestSine && grabbed.y < cursor.origin.y;
    const glm::dvec3 normal = level ? glm::dvec3(0, 1, 0) : camera.forward();
    const double t = glm::dot(grabbed - cursor.origin, normal) / glm::dot(cursor.direction, normal);
    if (std::isfinite(t) && t > 0) {
        camera.position += grabbed - cursor.at(t);
    }
    return constrained(camera, collider);
}

Camera zoomed(Camera camera, const TerrainCollider& collider, const glm::dvec3& target, double factor) {
    const double distance =
        camera.orthographic() ? camera.ortho_height : glm::distance(camera.position, target);
    const double nearest = std::min(distance, few_cells(collider));
    const double furthest = std::max(distance, kFurthestInDiagonals * collider.placement.bounds().diagonal());
    if (distance > 0) {
        factor = std::clamp(distance * factor, nearest, furthest) / distance;
    }
    camera.position = target + (camera.position - target) * factor;
    camera.ortho_height *= factor;
    return constrained(camera, collider);
}

Camera close_to(Camera camera, const TerrainCollider& collider, const glm::dvec3& target, double nearest) {
    const double now = camera.orthographic() ? camera.ortho_height : glm::distance(camera.position, target);
    const double closer = nearest < now ? std::max(nearest / now, 0.35) : 1;
    if (camera.orthographic()) {
        camera.position = target;
        camera.ortho_height *= closer;
        return constrained(camera, collider);
    }
    // Along the line of sight, which is known to be clear.
    const glm::dvec3 sight = target - camera.position;
    camera.heading = glm::degrees(std::atan2(sight.x, -sight.z));
    camera.pitch = glm::degrees(std::atan2(sight.y, glm::length(horizontal(sight))));
    return zoomed(camera, collider, target, closer);
}

Camera carried(Camera camera, const TerrainCollider& from, const TerrainCollider& to, double aspect) {
    const Placement& before = from.placement;
    const Placement& after = to.placement;
    const Box bounds = before.bounds();
    const double growth = after.extent.x / before.extent.x;
    const double fit = fitting_distance(camera, bounds, aspect);

    // From afar, the whole terrain keeps its place in the picture. Close by, the ground in the middle of it
    // does.
    glm::dvec3 focus = bounds.centre();
    glm::dvec3 moved = after.bounds().centre();
    double factor = fitting_distance(camera, after.bounds(), aspect) / fit;
    if (camera.orthographic() || glm::dot(focus - camera.position, camera.forward()) < 0.6 * fit) {
        glm::dvec3 nearest = glm::clamp(camera.position, bounds.low, bounds.high);
        nearest.y = from.floor_under(nearest);
        focus = from.hit(camera.axis()).value_or(nearest);
        moved = after.to_scene(before.uv_at(focus),
                               before.datum + (before.scale > 0 ? focus.y / before.scale : 0));
        factor = growth;
    }
    // Followed exactly, a change of size would look like none. This lets ten times the size show as 1.2
    // times.
    factor /= std::pow(growth, 0.08);
    camera.position = moved + (camera.position - focus) * factor;
    camera.ortho_height *= factor;
    return constrained(camera, to);
}

Camera in_flight(const Camera& from, const Camera& to, const TerrainCollider& collider, double fraction) {
    if (fraction >= 1) {
        return constrained(to, collider);
    }
    const bool flat = from.orthographic() && to.orthographic();
    const auto prepared = [&](Camera camera) {
        camera.position = flat ? point_along(camera.axis(), collider) : camera.position;
        return flat ? camera : in_perspective(camera, collider);
    };
    const Camera start = prepared(from);
    const Camera end = prepared(to);
    const double eased = glm::smoothstep(0.0, 1.0, fraction);
    return constrained({.position = glm::mix(start.position, end.position, eased),
                        .heading = start.heading + (std::remainder(end.heading - start.heading, 360) * eased),
                        .pitch = std::lerp(start.pitch, end.pitch, eased),
                        .ortho_height = std::lerp(start.ortho_height, end.ortho_height, eased),
                        .keeps_projection = end.keeps_projection,
                        .fov = std::lerp(start.fov, end.fov, eased)},
                       collider);
}

} // namespace relievo
