#pragma once

#include "terrain/height_sampler.hpp"
#include "terrain/placement.hpp"

#include <optional>

namespace relievo {

/// The terrain as the camera and the cursor meet it, in scene space.
struct TerrainCollider {
    Placement placement;
    std::shared_ptr<const HeightSampler> real; ///< The DEM's cells.
    std::shared_ptr<const HeightSampler>
        drawn; ///< The fixed grid if that is on show, and otherwise the same.

    /// It passes through ground that is cut away.
    [[nodiscard]] std::optional<glm::dvec3> hit(const Ray& ray) const;

    /// Whether the cut, if there is one, keeps the ground there.
    [[nodiscard]] bool keeps(UvPoint uv) const;

    /// The y of whichever surface is higher. Beyond the edges it slopes down to the terrain's lowest point.
    [[nodiscard]] double floor_under(const glm::dvec3& position) const;

    /// The same, but never too high while cells are on their way, so that a camera is not lifted by mistake.
    [[nodiscard]] double min_floor_under(const glm::dvec3& position) const;

    /// A copy whose answers are exact, for one other thread, where it may wait for the file.
    [[nodiscard]] TerrainCollider exact() const;

    /// The closest that the camera comes to the floor: a hand's height, or less on a very fine DEM.
    [[nodiscard]] double clearance() const;

    bool operator==(const TerrainCollider&) const = default;
};

} // namespace relievo
