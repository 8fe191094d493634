#include "scene/options/options.hpp"

#include "scene/layers/layer_edits.hpp"
#include "scene/options/option_kinds.hpp"
#include "scene/options/overrides.hpp"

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

std::string viewpoint_text(const Viewpoint& viewpoint) {
    const auto* camera = std::get_if<Camera>(&viewpoint);
    if (camera == nullptr) {
        return viewpoint == Viewpoint(ViewPreset::Top) ? "top" : "home";
    }
    const glm::dvec3& at = camera->position;
    return fmt::format("{},{},{},{},{}{}", at.x, at.y, at.z, camera->heading, camera->pitch,
                       camera->orthographic() ? fmt::format(",{}", camera->ortho_height) : "");
}

void add_viewpoint(Scene& scene, std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::string name = equals != std::string_view::npos
                                 ? std::string(text.substr(0, equals))
                                 : fmt::format("View {}", scene.viewpoints.size() + 1);
    scene.viewpoints.push_back({name, parse_viewpoint(text.substr(equals + 1))});
}

std::vector<std::string> viewpoint_texts(const Scene& scene) {
    std::vector<std::string> texts;
    std::ranges::transform(scene.viewpoints, std::back_inserter(texts), [](const NamedView& view) {
        return view.name + "=" + viewpoint_text(view.viewpoint);
    });
    return texts;
}

void set_camera(Scene& scene, std::string_view text) {
    const auto named = std::ranges::find(scene.viewpoints, text, &NamedView::name);
    scene.viewpoint = named != scene.viewpoints.end() ? named->viewpoint : parse_viewpoint(text);
    const auto* camera = std::get_if<Camera>(&scene.viewpoint);
    scene.orthographic |= camera != nullptr && camera->orthographic() && !camera->is_map();
}

Option vertical_option(Option head, VerticalScale::Form form, Limits limits) {
    head.apply = [=](Scene& scene, Text text) { scene.relief.vertical = {form, parse_number(text, limits)}; };
    head.values = [=](const Scene& scene) {
        return std::vector(scene.relief.vertical.form == form ? 1 : 0,
                           number_text(scene.relief.vertical.value));
    };
    return head;
}

void add_texture_file(Scene& scene, Text text) {
    const Layer* texture = find_texture(scene.layers);
    Paths files = texture != nullptr ? texture->image.files : Paths();
    files.emplace_back(text);
    set_texture(scene.layers, std::move(files));
}

void clear_texture_files(Scene& scene) {
    if (Layer* texture = find_texture(scene.layers)) {
        texture->image.files.clear();
    }
}

/// A placeholder stays, since it shows nothing.
void remove_images(Scene& scene, Text text) {
    if (parse_choice<bool>(text, switch_choices())) {
        std::erase_if(scene.layers, [&](const Layer& layer) {
            return layer.is_image() && (!layer.image.files.empty() || scene.dem.files.empty());
        });
    }
}

std::vector<Option> main_options() {
    using Form = VerticalScale::Form;
    return {
        {.key = "texture",
         .value_name = "FILE",
         .help = "Image, or folder of images, to drape. Repeat it for tiles",
         .apply = add_texture_file,
         .clear = clear_texture_files},
        {.key = "no-texture",
         .help = "Leave out the images of a scene, or of the sample",
         .apply = remove_images,
         .excludes = "texture"},
        vertical_option(
            {"height", "H",
             fmt::format("Height range in scene units (default: true scale, or {})", kDefaultHeight)},
            Form::Height, kHeightLimits),
        vertical_option({.key = "exaggeration",
                         .value_name = "K",
                         .help = "Vertical scale as a multiple of true scale",
                         .excludes = "height"},
                        Form::Exaggeration, kExaggerationLimits),
        number({"size", "S", "Longer side in scene units"}, kSizeLimits, &Scene::relief, &Relief::size),
        {"num", "N",
         fmt::format("Use a fixed grid of 2N+1 vertices a side, N {}, or auto (default)",
                     describe_limits(kNumLimits)),
         [](Scene& scene, Text text) {
             scene.meshing.automatic = says(text, "auto");
             scene.meshing.num = scene.meshing.automatic ? kDefaultNum : parse_integer(text, kNumLimits);
         },
         [](const Scene& scene) {
             return std::vector{scene.meshing.automatic ? "auto" : std::to_string(scene.meshing.num)};
         }},
        choice<Sampling>(
            {"sampling", "METHOD", "How the fixed grid reads cells: bilinear (default) or nearest"},
            {{"bilinear", Sampling::Bilinear}, {"nearest", Sampling::Nearest}}, &Scene::meshing,
            &MeshSettings::sampling),
        {.key = "viewpoint",
         .value_name = "[NAME=]VIEW",
         .help = "Save a viewpoint, as --camera takes them. Repeat it for a flight",
         .apply = add_viewpoint,
         .values = viewpoint_texts,
         .clear = [](Scene& scene) { scene.viewpoints.clear(); }},
        on_or_off({"orthographic", "", "Keep parallel lines parallel"}, &Scene::orthographic),
        {"camera", "VIEW", "home (default), top, a viewpoint's name, or X,Y,Z,HEADING,PITCH[,SPAN]",
         set_camera, [](const Scene& scene) { return std::vector{viewpoint_text(scene.viewpoint)}; }},
        choice<Quality>({"quality", "LEVEL", "draft, normal (default) or best"},
                        {{"draft", Quality::Draft}, {"normal", Quality::Normal}, {"best", Quality::Best}},
                        &Scene::quality),
        number({"memory", "MIB", "Budget for heights, textures and caches"}, kMemoryLimits,
               &Scene::memory_mib),
    };
}

std::vector<Option> picture_options() {
    constexpr auto kPicture = &Scene::picture;
    const auto size_text = [](glm::ivec2 size) { return fmt::format("{}x{}", size.x, size.y); };
    return grouped(
        "Pictures",
        {setting(
             {"resolution", "WxH",
              fmt::format("Pixels, up to {} a side (default {})", kResolutionLimits.high,
                          size_text(PictureSettings().resolution))},
             [](Text text) { return parse_size(text, kResolutionLimits); }, size_text, kPicture,
             &PictureSettings::resolution),
         on_or_off({"transparent", "", "Leave the background out"}, kPicture, &PictureSettings::transparent),
         on_or_off({"legend", "", "Add a legend"}, kPicture, &PictureSettings::legend),
         on_or_off({"scale-bar", "", "Add a scale bar"}, kPicture, &PictureSettings::scale_bar),
         on_or_off({"north-arrow", "", "Add a north arrow"}, kPicture, &PictureSettings::north_arrow),
         choice<Motion>(
             {"tour", "KIND", "turntable, or flight through the viewpoints: as numbered frames or a video"},
             {{"turntable", Motion::Turntable}, {"flight", Motion::Flight}, {"none", Motion::Still}},
             kPicture, &PictureSettings::motion),
         number({"seconds", "S", "Length of the tour"}, kSecondsLimits, kPicture, &PictureSettings::seconds),
         number({"fps", "N", "Frames a second of the tour"}, kFrameRateLimits, kPicture,
                &PictureSettings::frames_per_second)});
}

std::vector<Option> tool_options() {
    std::vector<Option> options = grouped(
        "Tools",
        {choice<Units>({"units", "UNIT", "Unit of results and the legend: metres (default) or feet"},
                       {{"metres", Units::Metres}, {"meters", Units::Metres}, {"feet", Units::Feet}},
                       &Scene::look, &Look::units),
         file_list({"overlay", "", "GPX, GeoJSON, KML, GeoPackage or Shapefile to drape. Repeat it for more"},
                   &Scene::overlays),
         {.key = "no-overlays",
          .help = "Leave out the overlays of a scene",
          .apply =
              [](Scene& scene, Text text) {
                  if (parse_choice<bool>(text, switch_choices())) {
                      scene.overlays.clear();
                  }
              },
          .excludes = "overlay"}});
    ToolInputs::for_each(
        [&]<class T>(Tool) { std::ranges::move(T::options(), std::back_inserter(options)); });
    return options;
}

/// One for an image applies to the texture. Scene files store those with each layer.
Option override_option(const Override& entry) {
    Option option{
        .key = entry.key, .value_name = entry.value_name, .help = entry.help, .choices = entry.choices};
    option.group = about_texture(entry.topic) ? "Reading the texture" : "Reading the DEM";
    option.apply = [&entry](Scene& scene, Text text) {
        Layer* texture = find_texture(scene.layers);
        Imports imports{scene.dem.import, texture != nullptr ? texture->image.import : TextureImport()};
        entry.set(imports, text);
        scene.dem.import = imports.dem;
        if (texture != nullptr) {
            texture->image.import = imports.texture;
        }
    };
    if (!about_texture(entry.topic)) {
        option.values = [&entry](const Scene& scene) {
            const std::string value = entry.get({.dem = scene.dem.import});
            return std::vector(value == Override::kAuto ? 0 : 1, value);
        };
    }
    return option;
}

std::vector<Option> override_options() {
    std::vector<Option> options;
    std::ranges::transform(overrides(), std::back_inserter(options), override_option);
    return options;
}

} // namespace

std::string camera_flag(const Camera& camera) {
    const glm::dvec3& at = camera.position;
    return fmt::format("--camera {:.7g},{:.7g},{:.7g},{:.5g},{:.5g}{}", at.x, at.y, at.z, camera.heading,
                       camera.pitch,
                       camera.orthographic() ? fmt::format(",{:.7g}", camera.ortho_height) : "");
}

const std::vector<Option>& scene_options() {
    static const std::vector<Option> table = [] {
        std::vector<Option> options;
        for (const auto part :
             {main_options, look_options, layer_options, picture_options, tool_options, override_options}) {
            std::ranges::move(part(), std::back_inserter(options));
        }
        return options;
    }();
    return table;
}

} // namespace relievo
