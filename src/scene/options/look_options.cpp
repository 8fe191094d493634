#include "scene/layers/layer_edits.hpp"
#include "scene/layers/presets.hpp"
#include "scene/options/option_kinds.hpp"

#include <fmt/ranges.h>

namespace relievo {
namespace {

using Texts = std::vector<std::string>;

Option preset_option() {
    Option option{"look", "NAME", tr("A start for the options below")};
    option.apply = [presets = listed(option, choices_of(kPresets))](Scene& scene, Text text) {
        apply_preset(scene, parse_choice(text, presets));
    };
    return option;
}

// These four describe the bottom of the stack. Scene files store the layers instead.

Option surface_option() {
    Choices<LayerKind> surfaces = choices_of(kComputedLayers);
    surfaces.emplace(surfaces.begin(), "texture", LayerKind::Imagery);
    Option option{"surface", "NAME", tr("Colour by")};
    option.apply = [choices = listed(option, surfaces)](Scene& scene, Text text) {
        set_surface(scene, parse_choice(text, choices));
    };
    return option;
}

Option ramp_option() {
    Option option{"ramp", "NAME", tr("Colours")};
    option.apply = [ramps = listed(option, choices_of(kRamps))](Scene& scene, Text text) {
        base_layer(scene.layers).style.ramp = parse_choice(text, ramps);
    };
    return option;
}

void set_ramp_range(Scene& scene, Text text) {
    base_layer(scene.layers).style.range =
        says(text, "auto") ? std::nullopt : std::optional(parse_range(text));
}

void set_texture_opacity(Scene& scene, Text text) {
    const double opacity = parse_number(text, kFractionLimits);
    if (Layer* texture = find_texture(scene.layers)) {
        texture->style.opacity = opacity;
    }
}

void set_sun(Scene& scene, Text text) {
    const std::string form = tr("an azimuth {} and an altitude {}, such as 315,45",
                                describe_limits(kAzimuthLimits), describe_limits(kAltitudeLimits));
    const auto angles = parse_numbers(text, 2, form);
    if (!within(angles[0], kAzimuthLimits) || !within(angles[1], kAltitudeLimits)) {
        throw expected(form, text);
    }
    scene.look.sun_azimuth = angles[0] < 0 ? angles[0] + 360 : angles[0];
    scene.look.sun_altitude = angles[1];
    scene.look.time.reset();
}

void set_contours(Scene& scene, Text text) {
    scene.look.contours = !says(text, kOff);
    const bool automatic = says(text, "auto") || says(text, kOn) || says(text, kOff);
    scene.look.contour_interval =
        automatic ? std::nullopt : std::optional(parse_number(text, kIntervalLimits));
}

Texts contours_text(const Scene& scene) {
    const auto& interval = scene.look.contour_interval;
    const std::string when_on = interval ? number_text(*interval) : "auto";
    return {scene.look.contours ? when_on : "off"};
}

} // namespace

std::vector<Option> look_options() {
    constexpr auto kLook = &Scene::look;
    const auto fraction = [](Option head, double Look::* field) {
        return number(std::move(head), kFractionLimits, kLook, field);
    };
    return grouped(
        N_("Look"),
        {preset_option(),
         surface_option(),
         ramp_option(),
         {"ramp-range", "LOW,HIGH",
          tr("The ramp's ends: metres or grey, degrees of slope, or percent of sky (default auto)"),
          set_ramp_range},
         {"texture-opacity", "O", tr("From only the tint to only the texture (0 to 1, default 1)"),
          set_texture_opacity},
         fraction({"lighting", "L", tr("From the layers' own colours to full sun and sky")}, &Look::lighting),
         fraction({"metallic", "M", tr("From ground to metal")}, &Look::metallic),
         fraction({"smoothness", "S", tr("From matte to polished")}, &Look::smoothness),
         on_or_off({"ground-detail", "", tr("Invent fine shading below the cell size, for close views")},
                   kLook, &Look::ground_detail),
         {"contours", "INTERVAL", tr("In metres or grey, or auto, or off (default)"), set_contours,
          contours_text},
         {"sun", "AZIMUTH,ALTITUDE",
          tr("Degrees, azimuth clockwise from north (default {},{})", Look().sun_azimuth,
             Look().sun_altitude),
          set_sun,
          [](const Scene& scene) {
              return Texts{pair_text({scene.look.sun_azimuth, scene.look.sun_altitude})};
          }},
         optional_setting({.key = "time",
                           .value_name = "ISO8601",
                           .help = tr("Place the real sun, as in 2026-12-21T15:30-08:00, or off (default)"),
                           .excludes = "sun"},
                          kOff, parse_time, time_text, kLook, &Look::time),
         on_or_off({"shadows", "on|off", tr("Cast shadows (default on)")}, kLook, &Look::shadows),
         number({"shadow-softness", "DEG", tr("The sun's width")}, kSoftnessLimits, kLook,
                &Look::shadow_softness),
         fraction({"occlusion", "O", tr("How much hollows darken")}, &Look::occlusion),
         fraction({"haze", "H", tr("How much distance fades")}, &Look::haze),
         optional_setting(
             {"background", "RRGGBB", tr("A plain colour, or sky (default)")}, "sky",
             [](Text text) { return parse_colour(text, "sky"); }, colour_text, kLook, &Look::background),
         optional_number(
             {"water", "LEVEL", tr("Flood up to this height, in metres or grey, or off (default)")}, kOff,
             kLevelLimits, kLook, &Look::water_level),
         on_or_off({"base", "on|off", tr("Side walls, and a shadow on the floor (default on)")}, kLook,
                   &Look::base),
         number({"base-thickness", "T", tr("Percent of the longer side")}, kThicknessLimits, kLook,
                &Look::base_thickness),
         on_or_off({"wireframe", "", tr("Draw the edges of the triangles")}, kLook, &Look::wireframe),
         on_or_off({"colour-levels", "", tr("Colour each patch by its level of detail")}, kLook,
                   &Look::colour_levels)});
}

} // namespace relievo
