#include "ui/panels.hpp"

namespace relievo::ui {

void draw_look_sections(const Context& context, Sliders& sliders) {
    const auto edit = [&](double& value, const SliderSpec& spec) {
        value = sliders.draw(spec, value).value_or(value);
    };
    Look& look = context.scene.look;

    heading("SURFACE");
    edit(look.texture_opacity, {.label = "Texture opacity",
                                .ends = kShareLimits,
                                .limits = kShareLimits,
                                .muted = !context.status.terrain->texture.pixels,
                                .help = "Fades the texture into the elevation tint."});
    edit(look.metallic, {.label = "Metallic",
                         .ends = kShareLimits,
                         .limits = kShareLimits,
                         .help = "From ground to bare metal."});
    edit(look.smoothness, {.label = "Smoothness",
                           .ends = kShareLimits,
                           .limits = kShareLimits,
                           .help = "From matte to polished."});

    heading("SUN");
    edit(look.sun_azimuth, {.label = "Azimuth",
                            .ends = {0, 360},
                            .limits = kAzimuthLimits,
                            .unit = "°",
                            .whole = true,
                            .help = "Where the sun stands, clockwise from north."});
    look.sun_azimuth += look.sun_azimuth < 0 ? 360 : 0;
    edit(look.sun_altitude, {.label = "Altitude",
                             .ends = kAltitudeLimits,
                             .limits = kAltitudeLimits,
                             .unit = "°",
                             .whole = true,
                             .help = "How high the sun stands above the horizon."});
}

} // namespace relievo::ui
