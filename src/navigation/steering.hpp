#pragma once

#include "navigation/terrain_collider.hpp"
#include "scene/camera.hpp"

namespace relievo {

/// What the keys or a gamepad ask for. Each component runs from -1 to 1.
struct Steering {
    glm::dvec3 move{0.0};  ///< Right, up and forward.
    glm::dvec2 turn{0.0};  ///< Right and up.
    glm::dvec2 orbit{0.0}; ///< The same, about the middle of the picture.
    double zoom = 0;       ///< In.
    bool fast = false;
    bool aiming = false; ///< The user is pointing the camera, so nothing else should turn it.

    [[nodiscard]] double haste() const { return fast ? 4 : 1; }

    bool operator==(const Steering&) const = default;
};

/// How high a flight skims the ground, in scene units: high enough for the cells to look like a landscape.
[[nodiscard]] double cruising_height(const TerrainCollider& collider);

/// Flies for `seconds`, at a speed that follows the height above ground. A dive levels out at the cruising
/// height, the camera climbs ahead of rising ground, and it turns back at the terrain's edge. How the time is
/// cut up does not matter.
[[nodiscard]] Camera steered(Camera camera, const TerrainCollider& collider, const Steering& steering,
                             double seconds);

/// The scene units from the ground to an eye that is `height` above it, in the lengths that the tools use.
/// With none, it is a person's eye, where a cell counts as a metre if the true scale is unknown.
[[nodiscard]] double eye_height(const TerrainCollider& collider, std::optional<double> height);

/// The heading nearest to `preferred` in which someone at `point` does not face a slope that fills the view.
/// In a pit, it is the one with the gentlest.
[[nodiscard]] double open_heading(const TerrainCollider& collider, const glm::dvec3& point, double preferred);

/// Walks for `seconds` with the camera `eye` above the ground. It stops at an edge or a void.
[[nodiscard]] Camera walked(Camera camera, const TerrainCollider& collider, const Steering& steering,
                            double seconds, double eye);

} // namespace relievo
