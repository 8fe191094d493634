#pragma once

#include "core/geometry.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <span>

namespace relievo {

inline constexpr double kDefaultFov = 45;

/// A level-horizon camera in scene space: +X east, +Y up, -Z north.
struct Camera {
    glm::dvec3 position{0.0};
    double heading = 0;      ///< Degrees clockwise from north.
    double pitch = 0;        ///< Degrees above the horizon, -90..90.
    double ortho_height = 0; ///< Scene units that an orthographic view spans vertically; 0 for perspective.
    bool keeps_projection = false; ///< Otherwise, turning an orthographic view brings perspective back.
    double fov = kDefaultFov;      ///< The vertical field of view in perspective, in degrees.

    [[nodiscard]] bool orthographic() const { return ortho_height > 0; }
    [[nodiscard]] bool is_map() const { return orthographic() && pitch == -90; }
    [[nodiscard]] glm::dvec3 forward() const;
    [[nodiscard]] glm::dvec3 right() const;
    [[nodiscard]] glm::dvec3 up() const;

    /// The ray through the middle of the picture.
    [[nodiscard]] Ray axis() const { return {position, forward()}; }

    /// Scene units that the view spans vertically at `distance`.
    [[nodiscard]] double span_at(double distance) const;

    /// The ray through a point of the picture (-1..1, y up). Its direction has unit length.
    [[nodiscard]] Ray ray(glm::dvec2 point, double aspect) const;

    /// From offsets relative to `position` to clip space, with reversed depth: 1 at `near`, falling to 0 at
    /// infinity, or at `far` if orthographic.
    [[nodiscard]] glm::dmat4 to_clip(double aspect, double near, double far) const;

    bool operator==(const Camera&) const = default;
};

/// What a scene asks of all its cameras.
struct Projection {
    bool orthographic = false;
    std::optional<double> fov; ///< Without one, each camera has its own.

    bool operator==(const Projection&) const = default;
};

/// The unit vector at `azimuth` degrees clockwise from north and `altitude` degrees above the horizon.
[[nodiscard]] glm::dvec3 direction(double azimuth, double altitude);

/// Degrees clockwise from north, from 0 up to 360, of a way whose x runs east and y south.
[[nodiscard]] double bearing_of(glm::dvec2 way);

/// The distance at which a perspective view spans `span` scene units vertically.
[[nodiscard]] double distance_spanning(double span, double fov = kDefaultFov);

/// How far from the middle of the box a camera that faces this way must be to show all of it.
[[nodiscard]] double fitting_distance(Camera camera, const Box& bounds, double aspect);

/// The least `ortho_height` that shows all of the box to a camera that faces this way, aimed at its middle.
[[nodiscard]] double fitting_span(Camera camera, const Box& bounds, double aspect);

/// Turns by degrees right and up about `pivot`, which keeps its place in the picture.
[[nodiscard]] Camera swung(const Camera& camera, const glm::dvec3& pivot, glm::dvec2 degrees);

/// Moves a perspective camera, without turning it, so that the points fill `frame` one way and are centred in
/// it the other. The picture runs from -1 to 1, with y up.
[[nodiscard]] Camera fitted(Camera camera, std::span<const glm::dvec3> points, const Bounds& frame,
                            double aspect);

/// With another field of view, and moved sideways so that `pivot` keeps its place in the picture.
[[nodiscard]] Camera with_fov(Camera camera, double fov, const glm::dvec3& pivot);

/// Orthographic and north up, fitting the box with no margin.
[[nodiscard]] Camera top_view(const Box& bounds, double aspect);

} // namespace relievo
