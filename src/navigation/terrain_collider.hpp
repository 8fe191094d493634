#pragma once

#include "terrain/height_sampler.hpp"
#include "terrain/placement.hpp"

#include <optional>

namespace relievo {

/// The terrain as the camera and the cursor meet it, in scene space.
struct TerrainCollider {
    Placement placement;
    const HeightSampler* real = nullptr;  ///< The DEM's cells.
    const HeightSampler* drawn = nullptr; ///< The fixed grid if that is on show, and otherwise the same.

    [[nodiscard]] std::optional<glm::dvec3> hit(const Ray& ray) const { return drawn->hit(ray, placement); }

    /// The y of whichever surface is higher. Beyond the edges it slopes down to the terrain's lowest point.
    [[nodiscard]] double floor_under(const glm::dvec3& position) const;

    /// The closest that the camera comes to the floor: a hand's height, or less on a very fine DEM.
    [[nodiscard]] double clearance() const;
};

} // namespace relievo
