#include "render/daylight.hpp"

#include <glm/common.hpp>

namespace relievo {

void set_daylight(const gl::Program& program, const Look& look) {
    // A low sun is warmer, and brighter here than in life, as an eye would adapt to keep the ground readable.
    const auto day = static_cast<float>(glm::smoothstep(0.0, 35.0, look.sun_altitude));
    const auto noon = static_cast<float>(glm::smoothstep(45.0, 90.0, look.sun_altitude));
    const auto by_time = [day](glm::vec3 dusk, glm::vec3 daytime) { return glm::mix(dusk, daytime, day); };
    program.set("sun_direction", glm::vec3(direction(look.sun_azimuth, look.sun_altitude)));
    program.set("sun_light", by_time({1.75F, 1.12F, 0.62F}, {1.14F, 1.07F, 0.96F}) * (1 - (0.25F * noon)));
    program.set("sky_light", by_time({0.19F, 0.21F, 0.31F}, {0.2F, 0.245F, 0.32F}));
    program.set("zenith", by_time({0.08F, 0.14F, 0.33F}, {0.13F, 0.30F, 0.66F}));
    program.set("horizon", by_time({0.78F, 0.55F, 0.40F}, {0.66F, 0.76F, 0.87F}));
    program.set("nadir", by_time({0.035F, 0.04F, 0.07F}, {0.085F, 0.125F, 0.19F}));
}

} // namespace relievo
