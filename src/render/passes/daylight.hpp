#pragma once

#include "gl/program.hpp"
#include "layers/bounce_light.hpp"
#include "render/passes/draw_settings.hpp"

namespace relievo {

[[nodiscard]] Illumination illumination_of(const Look& look);

/// Sets the uniforms of lighting.glsl and atmosphere.glsl that follow from the sun's position, in a program
/// that is in use. The light is exposed so that level ground under the default sun shows a texture's own
/// colours.
void set_daylight(const gl::Program& program, const Look& look);

/// Those, the projection, the eye and the haze.
void set_view_uniforms(const gl::Program& program, const DrawSettings& settings);

} // namespace relievo
