#pragma once

#include "navigation/terrain_collider.hpp"
#include "scene/scene.hpp"

#include <vector>

namespace relievo {

/// A smooth path of the camera that stays above the ground.
class Tour {
public:
    /// Once round what is in the middle of the picture, at a steady pace. From the home view, it first backs
    /// off until the terrain fits from every side.
    [[nodiscard]] static Tour turntable(const Camera& start, const TerrainCollider& collider, double aspect);

    /// Through each of `stops` at even times, easing away from the first and into the last. There are two at
    /// least.
    [[nodiscard]] static Tour flight(std::vector<Camera> stops, const TerrainCollider& collider);

    /// `fraction` runs from 0 to 1.
    [[nodiscard]] Camera at(double fraction, const TerrainCollider& collider) const;

    /// Whether it ends where it starts.
    [[nodiscard]] bool loops() const { return pivot_.has_value(); }

private:
    [[nodiscard]] Camera unlifted(double fraction) const;
    void clear_the_ground(const TerrainCollider& collider);

    std::vector<Camera> stops_;
    std::optional<glm::dvec3> pivot_; ///< Of a turntable.
    std::vector<double> lifts_;       ///< For each leg: how much higher its middle is flown.
};

/// The tour that `scene` asks for, from where `camera` is. Throws a UsageError if it has too few viewpoints.
[[nodiscard]] Tour tour_of(const Scene& scene, const Camera& camera, const TerrainCollider& collider,
                           double aspect);

} // namespace relievo
