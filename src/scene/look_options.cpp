#include "scene/options.hpp"
#include "scene/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace relievo {
namespace {

template <class Value, std::size_t Count>
Option one_of(std::string key, std::string_view help, const std::array<Named<Value>, Count>& names,
              std::function<void(Look&, Value)> set) {
    Choices<Value> choices;
    std::vector<Text> keys;
    for (const Named<Value>& named : names) {
        choices.emplace_back(named.key, named.value);
        keys.push_back(named.key);
    }
    return {.key = std::move(key),
            .value_name = "NAME",
            .help = fmt::format("{}: {}", help, fmt::join(keys, ", ")),
            .apply = [choices, set = std::move(set)](Scene& scene, Text text) {
                set(scene.look, parse_choice(text, choices));
            }};
}

Option number(std::string key, std::string value_name, std::string_view help, double Look::* field,
              Limits limits) {
    return {.key = std::move(key),
            .value_name = std::move(value_name),
            .help = fmt::format("{} ({} to {}, default {})", help, limits.low, limits.high, Look().*field),
            .apply = [=](Scene& scene, Text text) { scene.look.*field = parse_number(text, limits); }};
}

Option on_or_off(std::string key, std::string_view help, bool Look::* field) {
    return {.key = std::move(key),
            .value_name = "on|off",
            .help = fmt::format("{} (default {})", help, Look().*field ? "on" : "off"),
            .apply = [=](Scene& scene, Text text) {
                scene.look.*field = parse_choice<bool>(text, {{"on", true}, {"off", false}});
            }};
}

bool says(Text text, Text word) {
    return lower_case(std::string(trimmed(text))) == word;
}

void set_sun(Scene& scene, Text text) {
    const std::string form = fmt::format("an azimuth {} and an altitude {}, such as 315,45",
                                         in_words(kAzimuthLimits), in_words(kAltitudeLimits));
    const auto angles = parse_numbers(text, 2, form);
    if (!within(angles[0], kAzimuthLimits) || !within(angles[1], kAltitudeLimits)) {
        throw expected(form, text);
    }
    scene.look.sun_azimuth = std::fmod(angles[0] + 360, 360);
    scene.look.sun_altitude = angles[1];
}

void set_background(Scene& scene, Text text) {
    if (says(text, "sky")) {
        scene.look.background.reset();
        return;
    }
    const Text digits = text.substr(text.starts_with('#') ? 1 : 0);
    const auto rgb = number_in<unsigned>(digits, 16);
    if (digits.size() != 6 || !rgb) {
        throw expected("sky or six hexadecimal digits, such as ffffff", text);
    }
    scene.look.background = glm::vec3(*rgb >> 16U, (*rgb >> 8U) & 255U, *rgb & 255U) / 255.0F;
}

void set_contours(Scene& scene, Text text) {
    scene.look.contours = !says(text, "off");
    const bool automatic = says(text, "auto") || says(text, "on") || says(text, "off");
    scene.look.contour_interval =
        automatic ? std::nullopt : std::optional(parse_number(text, kIntervalLimits));
}

} // namespace

std::vector<Option> look_options() {
    std::vector<Option> options{
        one_of<Look>("look", "A start for the options below", kLooks,
                     [](Look& look, const Look& preset) { look = restyled(look, preset); }),
        one_of<SurfaceMode>("surface", "Colour by", kSurfaceModes,
                            [](Look& look, SurfaceMode mode) { look.mode = mode; }),
        one_of<Ramp>("ramp", "Colours", kRamps, [](Look& look, Ramp ramp) { look.ramp = ramp; }),
        {.key = "ramp-range",
         .value_name = "LOW,HIGH",
         .help = "The ends of the ramp, in the legend's unit (default auto: without outliers)",
         .apply =
             [](Scene& scene, Text text) {
                 scene.look.ramp_range = says(text, "auto") ? std::nullopt : std::optional(parse_range(text));
             }},
        number("texture-opacity", "O", "From only the tint to only the texture", &Look::texture_opacity,
               kShareLimits),
        number("metallic", "M", "From ground to metal", &Look::metallic, kShareLimits),
        number("smoothness", "S", "From matte to polished", &Look::smoothness, kShareLimits),
        {.key = "contours",
         .value_name = "INTERVAL",
         .help = "In metres or grey, or auto, or off (default)",
         .apply = set_contours},
        {.key = "sun",
         .value_name = "AZIMUTH,ALTITUDE",
         .help = fmt::format("Degrees, azimuth clockwise from north (default {},{})", Look().sun_azimuth,
                             Look().sun_altitude),
         .apply = set_sun},
        on_or_off("shadows", "Cast shadows", &Look::shadows),
        number("shadow-softness", "DEG", "The sun's width", &Look::shadow_softness, kSoftnessLimits),
        number("occlusion", "O", "How much hollows darken", &Look::occlusion, kShareLimits),
        number("haze", "H", "How much distance fades", &Look::haze, kShareLimits),
        {.key = "background",
         .value_name = "RRGGBB",
         .help = "A plain colour, or sky (default)",
         .apply = set_background},
        {.key = "water",
         .value_name = "LEVEL",
         .help = "Flood up to this height, in metres or grey, or off (default)",
         .apply =
             [](Scene& scene, Text text) {
                 scene.look.water_level =
                     says(text, "off") ? std::nullopt : std::optional(parse_number(text, kLevelLimits));
             }},
        on_or_off("base", "Side walls, and a shadow on the floor", &Look::base),
        number("base-thickness", "T", "Percent of the longer side", &Look::base_thickness, kThicknessLimits),
        {.key = "wireframe",
         .help = "Draw the edges of the triangles",
         .apply = [](Scene& scene, Text) { scene.look.wireframe = true; }},
        {.key = "colour-levels",
         .help = "Colour each patch by its level of detail",
         .apply = [](Scene& scene, Text) { scene.look.colour_levels = true; }},
    };
    std::ranges::for_each(options, [](Option& option) { option.group = "Look"; });
    return options;
}

} // namespace relievo
