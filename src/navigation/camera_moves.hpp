#pragma once

#include "navigation/framing.hpp"
#include "navigation/terrain_collider.hpp"
#include "scene/scene.hpp"

namespace relievo {

// Camera moves, as pure functions. Each returns a camera that is above the ground and in reach of the
// terrain.

[[nodiscard]] Camera constrained(Camera camera, const TerrainCollider& collider);

/// In scene units. Zooming any closer would show one flat colour, and flying any slower would seem stuck.
[[nodiscard]] double few_cells(const TerrainCollider& collider);

/// The height above ground, or the distance to the terrain if that is more. It sets the scale of what is
/// seen.
[[nodiscard]] double nearness(const Camera& camera, const TerrainCollider& collider);

[[nodiscard]] Camera view_from(const Viewpoint& viewpoint, const TerrainCollider& collider,
                               const Framing& framing);

/// The field of view to go on with, after a move that changed the view by about `change`, where 1 is an
/// e-fold zoom. It tends to a long lens far from the terrain and a wide one near it, too slowly to undo the
/// move.
[[nodiscard]] double adapted_fov(const Camera& camera, const TerrainCollider& collider, double change);

/// The same view in an orthographic projection that it keeps, or else in the one that it has by default.
[[nodiscard]] Camera projected(Camera camera, const TerrainCollider& collider, bool orthographic);

/// The ground along a ray or, if it misses, a point on it about as far away as the terrain.
[[nodiscard]] glm::dvec3 point_along(const Ray& ray, const TerrainCollider& collider);

/// The perspective camera that shows what an orthographic one does; any other, unchanged.
[[nodiscard]] Camera in_perspective(Camera camera, const TerrainCollider& collider);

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
[[nodiscard]] Camera close_to(Camera camera, const TerrainCollider& collider, const glm::dvec3& target,
                              double nearest = 0);

/// Follows a change of height or size by enough to keep the view, but not so much as to hide the change.
[[nodiscard]] Camera carried(Camera camera, const TerrainCollider& from, const TerrainCollider& to,
                             double aspect);

/// The camera `fraction` of the way through a smooth flight.
[[nodiscard]] Camera in_flight(const Camera& from, const Camera& to, const TerrainCollider& collider,
                               double fraction);

} // namespace relievo
