#include "scene/options/options.hpp"

#include "scene/layers/layer_edits.hpp"
#include "scene/options/option_kinds.hpp"
#include "scene/options/overrides.hpp"

#include <cmath>
#include <utility>

namespace relievo {
namespace {

Viewpoint parse_viewpoint(std::string_view text) {
    constexpr std::string_view kForm =
        N_("home, top or X,Y,Z,HEADING,PITCH[,SPAN][@FOV] with a pitch from -90 to 90");
    const std::string name = lower_case(std::string(text));
    if (name == "home" || name == "top") {
        return name == "top" ? ViewPreset::Top : ViewPreset::Home;
    }
    const std::size_t at = text.find('@');
    const bool flat = split(text, ",").size() == 6;
    const auto pose = parse_numbers(text.substr(0, at), flat ? 6 : 5, kForm);
    if (std::abs(pose[4]) > 90 || (flat && pose[5] <= 0)) {
        throw expected(kForm, text);
    }
    return Camera{.position = {pose[0], pose[1], pose[2]},
                  .heading = pose[3],
                  .pitch = pose[4],
                  .ortho_height = flat ? pose[5] : 0,
                  .fov = at != Text::npos ? parse_number(text.substr(at + 1), kFovLimits) : kDefaultFov};
}

std::string viewpoint_text(const Viewpoint& viewpoint) {
    const auto* camera = std::get_if<Camera>(&viewpoint);
    if (camera == nullptr) {
        return viewpoint == Viewpoint(ViewPreset::Top) ? "top" : "home";
    }
    const glm::dvec3& at = camera->position;
    return fmt::format("{},{},{},{},{}{}{}", at.x, at.y, at.z, camera->heading, camera->pitch,
                       camera->orthographic() ? fmt::format(",{}", camera->ortho_height) : "",
                       camera->fov != kDefaultFov ? fmt::format("@{}", camera->fov) : "");
}

void add_viewpoint(Scene& scene, std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::string name = equals != std::string_view::npos
                                 ? std::string(text.substr(0, equals))
                                 : fmt::format("View {}", scene.viewpoints.size() + 1);
    const Text value = text.substr(equals + 1);
    const auto parts = split(value, "/");
    if (parts.empty() || parts.size() > 3) {
        throw expected(tr("VIEW, VIEW/SECONDS or VIEW/SECONDS/HOLD"), value);
    }
    NamedView view{name, parse_viewpoint(parts[0])};
    if (parts.size() > 1 && !says(parts[1], "auto")) {
        view.seconds = parse_number(parts[1], kSecondsLimits);
    }
    view.hold = parts.size() > 2 ? parse_number(parts[2], kHoldLimits) : 0;
    scene.viewpoints.push_back(std::move(view));
}

std::vector<std::string> viewpoint_texts(const Scene& scene) {
    std::vector<std::string> texts;
    std::ranges::transform(scene.viewpoints, std::back_inserter(texts), [](const NamedView& view) {
        const std::string times =
            fmt::format("/{}/{}", view.seconds ? number_text(*view.seconds) : "auto", view.hold);
        return view.name + "=" + viewpoint_text(view.viewpoint) +
               (view.seconds || view.hold > 0 ? times : "");
    });
    return texts;
}

void set_camera(Scene& scene, std::string_view text) {
    const auto named = std::ranges::find(scene.viewpoints, text, &NamedView::name);
    scene.viewpoint = named != scene.viewpoints.end() ? named->viewpoint : parse_viewpoint(text);
    const auto* camera = std::get_if<Camera>(&scene.viewpoint);
    scene.projection.orthographic |= camera != nullptr && camera->orthographic() && !camera->is_map();
}

Option height_option() {
    return {"height", "H", tr("Height range in scene units (default: true scale, or {})", kDefaultHeight),
            [](Scene& scene, Text text) {
                scene.relief.vertical = {VerticalScale::Form::Height, parse_number(text, kHeightLimits)};
            },
            [](const Scene& scene) {
                const VerticalScale& vertical = scene.relief.vertical;
                return std::vector(vertical.form == VerticalScale::Form::Height ? 1 : 0,
                                   number_text(vertical.value));
            }};
}

Option exaggeration_option() {
    using enum VerticalScale::Form;
    return {"exaggeration",
            "K",
            tr("Vertical scale as a multiple of true scale, or auto for one that suits the slopes"),
            [](Scene& scene, Text text) {
                scene.relief.vertical =
                    says(text, "auto") ? VerticalScale{Auto}
                                       : VerticalScale{Exaggeration, parse_number(text, kExaggerationLimits)};
            },
            [](const Scene& scene) {
                const auto [form, value] = scene.relief.vertical;
                return std::vector(form == Exaggeration || form == Auto ? 1 : 0,
                                   form == Auto ? "auto" : number_text(value));
            },
            "height"};
}

void add_texture_file(Scene& scene, Text text) {
    const Layer* texture = find_texture(scene.layers);
    Paths files = texture != nullptr ? texture->image.files : Paths();
    files.push_back(input_path(text));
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

void remove_overlays(Scene& scene) {
    std::erase_if(scene.layers, [](const Layer& layer) { return layer.is_vector(); });
}

/// Scene files store these as layers.
std::vector<Option> overlay_options() {
    return grouped(
        N_("Layers"),
        {{.key = "overlay",
          .value_name = "FILE",
          .help = tr("GPX, GeoJSON, KML, GeoPackage, Shapefile or DXF to drape. Repeat it for more"),
          .apply = [](Scene& scene, Text file) { add_overlays(scene.layers, {input_path(file)}); },
          .clear = remove_overlays},
         {.key = "no-overlays",
          .help = tr("Leave out the vector layers of a scene"),
          .apply =
              [](Scene& scene, Text text) {
                  if (parse_choice<bool>(text, switch_choices())) {
                      remove_overlays(scene);
                  }
              },
          .excludes = "overlay"}});
}

std::vector<Option> main_options() {
    return {
        {.key = "texture",
         .value_name = "FILE",
         .help = tr("Image, or folder of images, to drape. Repeat it for tiles"),
         .apply = add_texture_file,
         .clear = clear_texture_files},
        {.key = "no-texture",
         .help = tr("Leave out the images of a scene, or of the sample"),
         .apply = remove_images,
         .excludes = "texture"},
        height_option(),
        exaggeration_option(),
        number({"size", "S", tr("Longer side in scene units")}, kSizeLimits, &Scene::relief, &Relief::size),
        {"num", "N",
         tr("Use a fixed grid of 2N+1 vertices a side, N {}, or auto (default)", describe_limits(kNumLimits)),
         [](Scene& scene, Text text) {
             scene.meshing.automatic = says(text, "auto");
             scene.meshing.num = scene.meshing.automatic ? kDefaultNum : parse_integer(text, kNumLimits);
         },
         [](const Scene& scene) {
             return std::vector{scene.meshing.automatic ? "auto" : std::to_string(scene.meshing.num)};
         }},
        choice<Sampling>(
            {"sampling", "METHOD", tr("How the fixed grid reads cells: bilinear (default) or nearest")},
            {{"bilinear", Sampling::Bilinear}, {"nearest", Sampling::Nearest}}, &Scene::meshing,
            &MeshSettings::sampling),
        {.key = "viewpoint",
         .value_name = "[NAME=]VIEW[/SECONDS[/HOLD]]",
         .help =
             tr("Save a viewpoint, as --camera takes them. Repeat it for a flight, which takes SECONDS (or "
                "auto) to get there and stays for HOLD"),
         .apply = add_viewpoint,
         .values = viewpoint_texts,
         .clear = [](Scene& scene) { scene.viewpoints.clear(); }},
        on_or_off({"orthographic", "", tr("Keep parallel lines parallel")}, &Scene::projection,
                  &Projection::orthographic),
        optional_number({"fov", "DEGREES",
                         tr("Vertical field of view, 5 to 120, or auto (default): 28 for home, and 45 for "
                            "other cameras")},
                        "auto", kFovLimits, &Scene::projection, &Projection::fov),
        {"camera", "VIEW", tr("home (default), top, a viewpoint's name, or X,Y,Z,HEADING,PITCH[,SPAN][@FOV]"),
         set_camera, [](const Scene& scene) { return std::vector{viewpoint_text(scene.viewpoint)}; }},
        choice<Quality>({"quality", "LEVEL", tr("draft, normal (default) or best")},
                        {{"draft", Quality::Draft}, {"normal", Quality::Normal}, {"best", Quality::Best}},
                        &Scene::quality),
        number({"memory", "MIB", tr("Budget for heights, textures and caches")}, kMemoryLimits,
               &Scene::memory_mib),
    };
}

std::vector<Option> tool_options() {
    std::vector<Option> options = grouped(
        N_("Tools"),
        {choice<Units>({"units", "UNIT", tr("Unit of results and the legend: metres (default) or feet")},
                       {{"metres", Units::Metres}, {"meters", Units::Metres}, {"feet", Units::Feet}},
                       &Scene::look, &Look::units)});
    ToolInputs::for_each(
        [&]<class T>(Tool) { std::ranges::move(T::options(), std::back_inserter(options)); });
    return options;
}

/// One for an image applies to the texture. Scene files store those with each layer.
Option override_option(const Override& entry) {
    Option option{.key = entry.key,
                  .value_name = entry.value_name,
                  .help = entry.description(),
                  .choices = entry.choices};
    option.group = about_texture(entry.topic) ? N_("Reading the texture") : N_("Reading the DEM");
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
    const std::string lens = camera.fov != kDefaultFov ? fmt::format("@{:.4g}", camera.fov) : "";
    return fmt::format("--camera {:.7g},{:.7g},{:.7g},{:.5g},{:.5g}{}", at.x, at.y, at.z, camera.heading,
                       camera.pitch,
                       camera.orthographic() ? fmt::format(",{:.7g}", camera.ortho_height) : lens);
}

const std::vector<Option>& scene_options() {
    static const std::vector<Option> table = [] {
        std::vector<Option> options;
        for (const auto part : {main_options, look_options, overlay_options, layer_options, text_options,
                                picture_options, tool_options, override_options}) {
            std::ranges::move(part(), std::back_inserter(options));
        }
        return options;
    }();
    return table;
}

} // namespace relievo
