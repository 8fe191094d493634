#pragma once

#include "navigation/terrain_collider.hpp"
#include "scene/scene.hpp"

namespace relievo {

// Camera moves, as pure functions. Each returns a camera that is above the ground and in reach of the
// terrain.

/// What the keys ask for. Each component runs from -1 to 1.
struct Steering {
    glm::dvec3 move{0.0};  ///< Right, up and forward.
    glm::dvec2 turn{0.0};  ///< Right and up.
    glm::dvec2 orbit{0.0}; ///< The same, about the middle of the picture.
    double zoom = 0;       ///< In.
    bool fast = false;
};

[[nodiscard]] Camera constrained(Camera camera, const TerrainCollider& collider);

/// What the home view frames: the valid cells, and room for a base under them.
[[nodiscard]] Box model_bounds(const Placement& placement);

[[nodiscard]] Camera view_from(const Viewpoint& viewpoint, const TerrainCollider& collider, double aspect,
                               bool orthographic);

/// The same view in an orthographic projection that it keeps, or else in the one that it has by default.
[[nodiscard]] Camera projected(Camera camera, const TerrainCollider& collider, bool orthographic);

/// The ground along a ray or, if it misses, a point on it about as far away as the terrain.
[[nodiscard]] glm::dvec3 point_along(const Ray& ray, const TerrainCollider& collider);

/// The perspective camera that shows what an orthographic one does; any other, unchanged.
[[nodiscard]] Camera in_perspective(Camera camera, const TerrainCollider& collider);

/// Flies for `seconds`, at a speed that follows the height above ground. How the time is cut up does not
/// matter.
[[nodiscard]] Camera steered(Camera camera, const TerrainCollider& collider, const Steering& steering,
                             double seconds);

/// Turns on the spot, by degrees right and up.
[[nodiscard]] Camera turned(Camera camera, const TerrainCollider& collider, glm::dvec2 degrees);

/// Turns by degrees right and up about `pivot`, which keeps its place in the picture.
[[nodiscard]] Camera orbited(Camera camera, const TerrainCollider& collider, const glm::dvec3& pivot,
                             glm::dvec2 degrees);

/// Slides so that `grabbed` comes to lie on `cursor`.
[[nodiscard]] Camera panned(Camera camera, const TerrainCollider& collider, const glm::dvec3& grabbed,
                            const Ray& cursor);

/// Multiplies the distance to `target` by `factor`, keeping its place in the picture.
[[nodiscard]] Camera zoomed(Camera camera, const TerrainCollider& collider, const glm::dvec3& target,
                            double factor);

/// A closer view with `target` in its middle.
[[nodiscard]] Camera close_to(Camera camera, const TerrainCollider& collider, const glm::dvec3& target);

/// Follows a change of height or size by enough to keep the view, but not so much as to hide the change.
[[nodiscard]] Camera carried(Camera camera, const TerrainCollider& from, const TerrainCollider& to,
                             double aspect);

/// The camera `fraction` of the way through a smooth flight.
[[nodiscard]] Camera in_flight(const Camera& from, const Camera& to, const TerrainCollider& collider,
                               double fraction);

} // namespace relievo
