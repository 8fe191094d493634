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

Viewpoint parse_viewpoint(std::string_view text) {
    constexpr std::string_view kForm = "home, top or X,Y,Z,HEADING,PITCH[,SPAN] with a pitch from -90 to 90";
    const std::string name = lower_case(std::string(text));
    if (name == "home" || name == "top") {
        return name == "top" ? ViewPreset::Top : ViewPreset::Home;
    }
    const bool flat = split(text, ",").size() == 6;
    const auto pose = parse_numbers(text, flat ? 6 : 5, kForm);
    if (std::abs(pose[4]) > 90 || (flat && pose[5] <= 0)) {
        throw expected(kForm, text);
    }
    return Camera{.position = {pose[0], pose[1], pose[2]},
                  .heading = pose[3],
                  .pitch = pose[4],
                  .ortho_height = flat ? pose[5] : 0};
}

void add_viewpoint(Scene& scene, std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::string name = equals != std::string_view::npos
                                 ? std::string(text.substr(0, equals))
                                 : fmt::format("View {}", scene.viewpoints.size() + 1);
    scene.viewpoints.push_back({name, parse_viewpoint(text.substr(equals + 1))});
}

void set_camera(Scene& scene, std::string_view text) {
    const auto named = std::ranges::find(scene.viewpoints, text, &NamedView::name);
    scene.viewpoint = named != scene.viewpoints.end() ? named->viewpoint : parse_viewpoint(text);
    const auto* camera = std::get_if<Camera>(&scene.viewpoint);
    scene.orthographic |= camera != nullptr && camera->orthographic() && !camera->is_map();
}

std::vector<Option> picture_options() {
    const PictureSettings defaults;
    const auto mark = [](std::string key, std::string help, bool PictureSettings::* field) {
        return Option{.key = std::move(key), .help = std::move(help), .apply = [=](Scene& scene, Text) {
                          scene.picture.*field = true;
                      }};
    };
    std::vector<Option> options{
        {.key = "resolution",
         .value_name = "WxH",
         .help = fmt::format("Pixels, up to {} a side (default {}x{})", kResolutionLimits.high,
                             defaults.resolution.x, defaults.resolution.y),
         .apply = [](Scene& scene,
                     Text text) { scene.picture.resolution = parse_size(text, kResolutionLimits); }},
        mark("transparent", "Leave the background out", &PictureSettings::transparent),
        mark("legend", "Add a legend", &PictureSettings::legend),
        mark("scale-bar", "Add a scale bar", &PictureSettings::scale_bar),
        mark("north-arrow", "Add a north arrow", &PictureSettings::north_arrow),
        {.key = "tour",
         .value_name = "KIND",
         .help = "turntable, or flight through the viewpoints: as numbered frames or a video",
         .apply =
             [](Scene& scene, Text text) {
                 scene.picture.motion = parse_choice<Motion>(
                     text,
                     {{"turntable", Motion::Turntable}, {"flight", Motion::Flight}, {"none", Motion::Still}});
             }},
        {.key = "seconds",
         .value_name = "S",
         .help = fmt::format("Length of the tour (default {})", defaults.seconds),
         .apply = [](Scene& scene,
                     Text text) { scene.picture.seconds = parse_number(text, kSecondsLimits); }},
        {.key = "fps",
         .value_name = "N",
         .help = fmt::format("Its frames a second (default {})", defaults.frames_a_second),
         .apply = [](Scene& scene,
                     Text text) { scene.picture.frames_a_second = parse_integer(text, kFrameRateLimits); }},
    };
    std::ranges::for_each(options, [](Option& option) { option.group = "Pictures"; });
    return options;
}

} // namespace

std::string camera_flag(const Camera& camera) {
    const glm::dvec3& at = camera.position;
    return fmt::format("--camera {:.7g},{:.7g},{:.7g},{:.5g},{:.5g}{}", at.x, at.y, at.z, camera.heading,
                       camera.pitch,
                       camera.orthographic() ? fmt::format(",{:.7g}", camera.ortho_height) : "");
}

std::vector<Option> scene_options() {
    using Form = VerticalScale::Form;
    const Scene defaults;
    std::vector<Option> options{
        {.key = "texture",
         .value_name = "FILE",
         .help = "Image, or folder of images, to drape. Repeat it for tiles",
         .repeats = true,
         .apply = [](Scene& scene, Text text) { scene.sources.texture.emplace_back(text); }},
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
        {.key = "viewpoint",
         .value_name = "[NAME=]VIEW",
         .help = "Save a viewpoint, as --camera takes them. Repeat it for a flight",
         .repeats = true,
         .apply = add_viewpoint},
        {.key = "orthographic",
         .help = "Keep parallel lines parallel",
         .apply = [](Scene& scene, Text) { scene.orthographic = true; }},
        {.key = "camera",
         .value_name = "VIEW",
         .help = "home (default), top, a viewpoint's name, or X,Y,Z,HEADING,PITCH[,SPAN]",
         .apply = set_camera},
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
    std::ranges::move(look_options(), std::back_inserter(options));
    std::ranges::move(picture_options(), std::back_inserter(options));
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
