#include "scene/options/option_kinds.hpp"

#include <fmt/ranges.h>

namespace relievo {
namespace {

using Texts = std::vector<std::string>;

/// Adds the keys to the help.
template <class Value, std::size_t Count>
Choices<Value> listed(Option& head, const std::array<Named<Value>, Count>& names) {
    Choices<Value> choices = choices_of(names);
    head.choices = names_of(choices);
    head.help += fmt::format(": {}", fmt::join(head.choices, ", "));
    return choices;
}

template <class Value, std::size_t Count>
Option one_of(Option head, const std::array<Named<Value>, Count>& names, Value Look::* field) {
    const Choices<Value> choices = listed(head, names);
    return choice(std::move(head), choices, &Scene::look, field);
}

Option preset_option() {
    Option option{"look", "NAME", "A start for the options below"};
    option.apply = [looks = listed(option, kLooks)](Scene& scene, Text text) {
        scene.look = restyled(scene.look, parse_choice(text, looks));
    };
    return option;
}

void set_sun(Scene& scene, Text text) {
    const std::string form = fmt::format("an azimuth {} and an altitude {}, such as 315,45",
                                         describe_limits(kAzimuthLimits), describe_limits(kAltitudeLimits));
    const auto angles = parse_numbers(text, 2, form);
    if (!within(angles[0], kAzimuthLimits) || !within(angles[1], kAltitudeLimits)) {
        throw expected(form, text);
    }
    scene.look.sun_azimuth = angles[0] < 0 ? angles[0] + 360 : angles[0];
    scene.look.sun_altitude = angles[1];
}

glm::vec3 parse_colour(Text text) {
    const Text digits = text.substr(text.starts_with('#') ? 1 : 0);
    const auto rgb = number_in<unsigned>(digits, 16);
    if (digits.size() != 6 || !rgb) {
        throw expected("sky or six hexadecimal digits, such as ffffff", text);
    }
    return glm::vec3(*rgb >> 16U, (*rgb >> 8U) & 255U, *rgb & 255U) / 255.0F;
}

std::string colour_text(const glm::vec3& colour) {
    const glm::ivec3 bytes(colour * 255.0F + 0.5F);
    return fmt::format("{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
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
        "Look",
        {preset_option(),
         one_of({"surface", "NAME", "Colour by"}, kSurfaceModes, &Look::mode),
         one_of({"ramp", "NAME", "Colours"}, kRamps, &Look::ramp),
         optional_setting(
             {"ramp-range", "LOW,HIGH",
              "The ramp's ends: metres or grey, degrees of slope, or percent of sky (default auto)"},
             "auto", parse_range, pair_text, kLook, &Look::ramp_range),
         fraction({"texture-opacity", "O", "From only the tint to only the texture"}, &Look::texture_opacity),
         fraction({"metallic", "M", "From ground to metal"}, &Look::metallic),
         fraction({"smoothness", "S", "From matte to polished"}, &Look::smoothness),
         {"contours", "INTERVAL", "In metres or grey, or auto, or off (default)", set_contours,
          contours_text},
         {"sun", "AZIMUTH,ALTITUDE",
          fmt::format("Degrees, azimuth clockwise from north (default {},{})", Look().sun_azimuth,
                      Look().sun_altitude),
          set_sun,
          [](const Scene& scene) {
              return Texts{pair_text({scene.look.sun_azimuth, scene.look.sun_altitude})};
          }},
         on_or_off({"shadows", "on|off", "Cast shadows (default on)"}, kLook, &Look::shadows),
         number({"shadow-softness", "DEG", "The sun's width"}, kSoftnessLimits, kLook,
                &Look::shadow_softness),
         fraction({"occlusion", "O", "How much hollows darken"}, &Look::occlusion),
         fraction({"haze", "H", "How much distance fades"}, &Look::haze),
         optional_setting({"background", "RRGGBB", "A plain colour, or sky (default)"}, "sky", parse_colour,
                          colour_text, kLook, &Look::background),
         optional_number({"water", "LEVEL", "Flood up to this height, in metres or grey, or off (default)"},
                         kOff, kLevelLimits, kLook, &Look::water_level),
         on_or_off({"base", "on|off", "Side walls, and a shadow on the floor (default on)"}, kLook,
                   &Look::base),
         number({"base-thickness", "T", "Percent of the longer side"}, kThicknessLimits, kLook,
                &Look::base_thickness),
         on_or_off({"wireframe", "", "Draw the edges of the triangles"}, kLook, &Look::wireframe),
         on_or_off({"colour-levels", "", "Colour each patch by its level of detail"}, kLook,
                   &Look::colour_levels)});
}

} // namespace relievo
