#pragma once

#include "navigation/terrain_collider.hpp"
#include "scene/scene.hpp"

namespace relievo {

/// The long lens of the home view, which keeps the far side of the terrain nearly as large as the near one.
inline constexpr double kHomeFov = 28;
/// The lens near the ground.
inline constexpr double kWideFov = 55;

/// The picture that a viewpoint is shown in.
struct Framing {
    double aspect = 1;
    Projection projection;
    double right_margin = 0; ///< The fraction of its width that the home view leaves to a legend.
    bool framed = false;     ///< The top view then fills it, if that trims only a little.
    bool airy = false;       ///< The home view then leaves room for the shadow.

    bool operator==(const Framing&) const = default;
};

/// That of the scene's saved pictures.
[[nodiscard]] Framing picture_framing(const Scene& scene);

/// The valid cells, and room for a base under them.
[[nodiscard]] Box model_bounds(const Placement& placement);

/// Looks north and down at all of the ground, as large as it fits. The camera is higher for a terrain that is
/// wide and lower for one that is long, so that either fills half of the picture.
[[nodiscard]] Camera home_view(const TerrainCollider& collider, const Framing& framing);

} // namespace relievo
