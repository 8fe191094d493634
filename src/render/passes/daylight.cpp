#include "render/passes/daylight.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace relievo {

namespace {

/// Only the real sun goes under the horizon. Night keeps enough light to see the ground by.
glm::vec3 by_time(const Look& look, glm::vec3 dusk, glm::vec3 daytime) {
    const auto day = static_cast<float>(glm::smoothstep(0.0, 24.0, look.sun_altitude));
    const auto night = static_cast<float>(1 - glm::smoothstep(-9.0, 0.0, look.sun_altitude));
    return glm::mix(glm::mix(dusk, daytime, day), dusk * glm::vec3(0.12F, 0.18F, 0.3F), night);
}

} // namespace

Illumination illumination_of(const Look& look) {
    const auto risen = static_cast<float>(glm::smoothstep(-0.5, 0.0, look.sun_altitude));
    const glm::vec3 sun = direction(look.sun_azimuth, std::max(look.sun_altitude, 0.0));
    // As an eye would adapt, this makes up part of what level ground loses under a low sun.
    const float exposure = std::pow(std::sqrt(0.5F) / std::max(sun.y, 0.12F), sun.y > 0.7F ? 0.83F : 0.6F);
    return {sun, by_time(look, {1.1F, 0.66F, 0.33F}, {1.167F, 1.11F, 0.983F}) * exposure * risen,
            by_time(look, {0.16F, 0.2F, 0.38F}, {0.175F, 0.215F, 0.305F})};
}

void set_daylight(const gl::Program& program, const Look& look) {
    const Illumination light = illumination_of(look);
    program.set("sun_direction", light.sun_direction);
    program.set("sun_light", light.sun_light);
    program.set("sky_light", light.sky_light);
    program.set("zenith", by_time(look, {0.07F, 0.15F, 0.40F}, {0.13F, 0.30F, 0.66F}));
    program.set("horizon", by_time(look, {0.74F, 0.52F, 0.42F}, {0.66F, 0.76F, 0.87F}));
    program.set("nadir", by_time(look, {0.07F, 0.085F, 0.17F}, {0.30F, 0.37F, 0.47F}));
}

void set_view_uniforms(const gl::Program& program, const DrawSettings& settings) {
    set_daylight(program, settings.look);
    const Camera& camera = settings.view.camera;
    program.set("to_clip", settings.to_clip);
    program.set("eye", camera.orthographic() ? glm::vec4(-camera.forward(), 0) : glm::vec4(0, 0, 0, -1));
    // The air belongs to the model, so that stepping back from it does not wash it out.
    const Placement& placement = settings.placement;
    const bool airy = !camera.orthographic() && !settings.look.background;
    program.set("haze", glm::vec2(placement.bounds().distance_to(camera.position),
                                  airy ? 3 * settings.look.haze * settings.look.haze / placement.size() : 0));
}

} // namespace relievo
