#include "render/daylight.hpp"

#include <glm/common.hpp>

namespace relievo {

void set_daylight(const gl::Program& program, const Look& look) {
    // A low sun is warmer, and brighter here than in life, as an eye would adapt to keep the ground readable.
    const auto day = static_cast<float>(glm::smoothstep(0.0, 35.0, look.sun_altitude));
    const auto noon = static_cast<float>(glm::smoothstep(45.0, 90.0, look.sun_altitude));
    const auto by_time = [day](glm::vec3 dusk, glm::vec3 daytime) { return glm::mix(dusk, daytime, day); };
    program.set("sun_direction", glm::vec3(direction(look.sun_azimuth, look.sun_altitude)));
    program.set("sun_light", by_time({2.3F, 1.4F, 0.7F}, {1.04F, 0.97F, 0.83F}) * (1 - (0.25F * noon)));
    program.set("sky_light", by_time({0.22F, 0.24F, 0.37F}, {0.27F, 0.32F, 0.41F}));
    program.set("zenith", by_time({0.08F, 0.14F, 0.33F}, {0.13F, 0.30F, 0.66F}));
    program.set("horizon", by_time({0.78F, 0.55F, 0.40F}, {0.66F, 0.76F, 0.87F}));
    program.set("nadir", by_time({0.075F, 0.075F, 0.125F}, {0.30F, 0.37F, 0.47F}));
}

void set_stage(const gl::Program& program, const DrawSettings& settings) {
    set_daylight(program, settings.look);
    const Camera& camera = settings.view.camera;
    program.set("to_clip", settings.to_clip);
    program.set("eye", camera.orthographic() ? glm::vec4(-camera.forward(), 0) : glm::vec4(0, 0, 0, -1));
    // The air belongs to the model, so that stepping back from it does not wash it out.
    const Placement& placement = settings.placement;
    const bool airy = !camera.orthographic() && !settings.look.background;
    program.set("haze", glm::vec2(placement.bounds().distance_to(camera.position),
                                  airy ? 2 * settings.look.haze * settings.look.haze / placement.size() : 0));
}

} // namespace relievo
