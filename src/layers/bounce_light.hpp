#pragma once

#include "core/tasks/progress.hpp"
#include "layers/layer_stack.hpp"

namespace relievo {

/// Linear light, as lighting.glsl takes it.
struct Illumination {
    glm::vec3 sun_direction;
    glm::vec3 sun_light;
    glm::vec3 sky_light;
};

/// For each point of the terrain, the mean radiance of the ground that it sees. The shader knows at every
/// pixel how much of the sky that ground hides, so this can be coarse.
struct BounceLight {
    Grid<glm::vec3> radiance;
    Bounds uv_bounds; ///< Of its outer edges.
};

/// Gathers the light of the ground, in its own colours and shadows, along sixteen directions from each point.
/// Light that bounces more than once is estimated. It reads the layers, and may throw.
[[nodiscard]] BounceLight gather_bounce(const LayerStack& stack, const Placement& placement,
                                        const Illumination& light, bool shadows, const Progress& progress);

} // namespace relievo
