#pragma once

#include "core/translation.hpp"
#include "scene/scene.hpp"

namespace relievo {

/// A ready-made look, with the bottom of the stack that goes with it.
struct Preset {
    LayerKind surface = LayerKind::Imagery; ///< As set_surface() takes it.
    Ramp ramp = Ramp::Auto;
    Look look;
};

[[nodiscard]] constexpr glm::vec3 from_bytes(float red, float green, float blue) {
    return {red / 255, green / 255, blue / 255};
}

inline constexpr auto kPresets = std::to_array<Named<Preset>>({
    {{.look = {.ground_detail = true, .sun_azimuth = 300, .sun_altitude = 30}}, "natural", N_("Natural")},
    {{.surface = LayerKind::Tint,
      .ramp = Ramp::Atlas,
      .look =
          {.contours = true, .shadows = false, .occlusion = 0.6, .background = from_bytes(245, 242, 232)}},
     "atlas",
     N_("Atlas")},
    {{.surface = LayerKind::Clay,
      .look = {.sun_altitude = 28, .shadow_softness = 6, .background = from_bytes(217, 219, 224)}},
     "clay",
     N_("Clay")},
    {{.look = {.ground_detail = true, .sun_azimuth = 255, .sun_altitude = 9, .haze = 0.4}},
     "dusk",
     N_("Dusk")},
    {{.surface = LayerKind::Slope, .look = {.contours = true, .background = from_bytes(31, 33, 41)}},
     "survey",
     N_("Survey")},
    {{.surface = LayerKind::Materials,
      .look = {.ground_detail = true, .sun_azimuth = 250, .sun_altitude = 32, .haze = 0.45}},
     "game",
     N_("Game")},
});

/// It keeps the water level, the snow line of materials that stay, the units and the debugging aids.
void apply_preset(Scene& scene, const Preset& preset);

/// What the window starts with, before its flags: the natural look, and the exaggeration that suits the DEM.
[[nodiscard]] Scene window_defaults();

/// Whether applying it would change nothing.
[[nodiscard]] bool has_preset(const Scene& scene, const Preset& preset);

} // namespace relievo
