#include "scene/options.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "scene/overrides.hpp"
#include "scene/parse.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace relievo {
namespace {

void set_sun(Scene& scene, std::string_view text) {
    const std::string form = fmt::format("an azimuth {} and an altitude {}, such as 315,45",
                                         in_words(kAzimuthLimits), in_words(kAltitudeLimits));
    const auto angles = parse_numbers(text, 2, form);
    if (!within(angles[0], kAzimuthLimits) || !within(angles[1], kAltitudeLimits)) {
        throw expected(form, text);
    }
    scene.look.sun_azimuth = std::fmod(angles[0] + 360, 360);
    scene.look.sun_altitude = angles[1];
}

void set_camera(Scene& scene, std::string_view text) {
    constexpr std::string_view kForm = "home, top or X,Y,Z,HEADING,PITCH with a pitch from -90 to 90";
    const std::string name = lower_case(std::string(text));
    if (name == "home" || name == "top") {
        scene.viewpoint = name == "top" ? ViewPreset::Top : ViewPreset::Home;
        return;
    }
    const auto pose = parse_numbers(text, 5, kForm);
    if (std::abs(pose[4]) > 90) {
        throw expected(kForm, text);
    }
    scene.viewpoint = Camera{.position = {pose[0], pose[1], pose[2]}, .heading = pose[3], .pitch = pose[4]};
}

void set_background(Scene& scene, std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    const auto rgb = number_in<unsigned>(digits, 16);
    if (digits.size() != 6 || !rgb) {
        throw expected("six hexadecimal digits, such as ffffff", text);
    }
    scene.look.background = glm::vec3(*rgb >> 16U, (*rgb >> 8U) & 255U, *rgb & 255U) / 255.0F;
}

} // namespace

std::vector<Option> scene_options() {
    using Form = VerticalScale::Form;
    using Text = std::string_view;
    const Scene defaults;
    std::vector<Option> options{
        {.key = "texture",
         .value_name = "FILE",
         .help = "Image, or folder of images, to drape. Repeat it for tiles",
         .repeats = true,
         .apply = [](Scene& scene, Text text) { scene.sources.texture.emplace_back(text); }},
        {.key = "texture-opacity",
         .value_name = "O",
         .help = "From 0, only the elevation tint, to 1 (default)",
         .apply = [](Scene& scene,
                     Text text) { scene.look.texture_opacity = parse_number(text, kShareLimits); }},
        {.key = "height",
         .value_name = "H",
         .help = fmt::format("Height range in scene units (default: true scale, or {})", kDefaultHeight),
         .apply =
             [](Scene& scene, Text text) {
                 scene.relief.vertical = {Form::Height, parse_number(text, kHeightLimits)};
             }},
        {.key = "exaggeration",
         .value_name = "K",
         .help = "Vertical scale as a multiple of true scale",
         .excludes = "height",
         .apply =
             [](Scene& scene, Text text) {
                 scene.relief.vertical = {Form::Exaggeration, parse_number(text, kExaggerationLimits)};
             }},
        {.key = "size",
         .value_name = "S",
         .help = fmt::format("Longer side in scene units (default {})", defaults.relief.size),
         .apply = [](Scene& scene, Text text) { scene.relief.size = parse_number(text, kSizeLimits); }},
        {.key = "num",
         .value_name = "N",
         .help = fmt::format("Use a fixed grid of 2N+1 vertices a side, N {}", in_words(kNumLimits)),
         .apply =
             [](Scene& scene, Text text) {
                 scene.meshing.num = parse_integer(text, kNumLimits);
                 scene.meshing.automatic = false;
             }},
        {.key = "sampling",
         .value_name = "METHOD",
         .help = "How the fixed grid reads cells: bilinear (default) or nearest",
         .apply =
             [](Scene& scene, Text text) {
                 scene.meshing.sampling = parse_choice<Sampling>(
                     text, {{"bilinear", Sampling::Bilinear}, {"nearest", Sampling::Nearest}});
             }},
        {.key = "camera",
         .value_name = "VIEW",
         .help = "home (default), top, or X,Y,Z,HEADING,PITCH",
         .apply = set_camera},
        {.key = "sun",
         .value_name = "AZIMUTH,ALTITUDE",
         .help = fmt::format("Degrees, azimuth clockwise from north (default {},{})",
                             defaults.look.sun_azimuth, defaults.look.sun_altitude),
         .apply = set_sun},
        {.key = "metallic",
         .value_name = "M",
         .help = fmt::format("From 0, ground, to 1, metal (default {})", defaults.look.metallic),
         .apply = [](Scene& scene, Text text) { scene.look.metallic = parse_number(text, kShareLimits); }},
        {.key = "smoothness",
         .value_name = "S",
         .help = fmt::format("From 0, matte, to 1, polished (default {})", defaults.look.smoothness),
         .apply = [](Scene& scene, Text text) { scene.look.smoothness = parse_number(text, kShareLimits); }},
        {.key = "background",
         .value_name = "RRGGBB",
         .help = "A plain colour in place of the sky",
         .apply = set_background},
        {.key = "wireframe",
         .help = "Draw the edges of the triangles",
         .apply = [](Scene& scene, Text) { scene.look.wireframe = true; }},
        {.key = "colour-levels",
         .help = "Colour each patch by its level of detail",
         .apply = [](Scene& scene, Text) { scene.look.colour_levels = true; }},
        {.key = "quality",
         .value_name = "LEVEL",
         .help = "draft, normal (default) or best",
         .apply =
             [](Scene& scene, Text text) {
                 scene.quality = parse_choice<Quality>(
                     text, {{"draft", Quality::Draft}, {"normal", Quality::Normal}, {"best", Quality::Best}});
             }},
        {.key = "memory",
         .value_name = "MIB",
         .help = fmt::format("Budget for heights, textures and caches (default {})", defaults.memory_mib),
         .apply = [](Scene& scene, Text text) { scene.memory_mib = parse_integer(text, kMemoryLimits); }},
    };
    for (const Override& each : overrides()) {
        options.push_back({.key = each.key,
                           .value_name = each.value_name,
                           .help = each.help,
                           .group = about_texture(each.topic) ? "Reading the texture" : "Reading the DEM",
                           .apply = [&each](Scene& scene, Text text) {
                               each.set(scene.sources, each.value_name.empty() ? Override::kOn : text);
                           }});
    }
    return options;
}

} // namespace relievo
