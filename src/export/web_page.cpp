#include "export/web_page.hpp"

#include "core/languages.hpp"
#include "core/strings.hpp"
#include "io/writers/base64.hpp"
#include "io/writers/picture_encoder.hpp"
#include "mesh/rims.hpp"
#include "navigation/camera_moves.hpp"
#include "scene/options/parse.hpp"
#include "terrain/light/real_sun.hpp"
#include "text/typesetting.hpp"

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

namespace relievo {

std::string_view web_file(std::string_view name); // Defined by relievo_embed.

namespace {

using Json = nlohmann::json;

Json vector_json(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

std::string packed_base64(const auto& values) {
    return base64({reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
}

/// Plainer and then smaller, until its text takes at most `room` bytes.
std::string texture_within(const Image& image, std::size_t room, const Progress& progress) {
    for (const int quality : {90, 75}) {
        if (std::string text =
                base64(encode_picture(image, jpeg_encoder, {.jpeg_quality = quality}, progress.silent()));
            text.size() <= room) {
            return text;
        }
    }
    return texture_within(downsample(image), room, progress);
}

/// Positions are 16-bit fractions of a box in the scene, which are the texture's coordinates too.
Json mesh_json(const WebModel& model, const Placement& placement) {
    const Tin& tin = model.surface;
    const HeightRange range = range_of(tin.heights);
    std::vector<glm::u16vec3> points;
    for (std::size_t i = 0; i < tin.points.size(); ++i) {
        const glm::dvec2 uv = glm::dvec2(tin.points[i]) / glm::dvec2(tin.size - 1);
        points.emplace_back(glm::round(
            65535.0 *
            glm::dvec3(uv.x, range.span() > 0 ? (tin.heights[i] - range.low) / range.span() : 0, uv.y)));
    }
    return {{"low", vector_json(placement.to_scene(UvPoint(model.uv_bounds.low), range.low))},
            {"high", vector_json(placement.to_scene(UvPoint(model.uv_bounds.high), range.high))},
            {"points", packed_base64(points)},
            {"corners", packed_base64(tin.corners)},
            {"rim", packed_base64(rim_edges(tin))}};
}

Json view_json(const std::string& name, const Viewpoint& viewpoint, const TerrainCollider& collider) {
    const auto* given = std::get_if<Camera>(&viewpoint);
    if (given == nullptr) { // The page fits these two to its own shape.
        return {{"name", name}, {"pitch", viewpoint == Viewpoint(ViewPreset::Top) ? -90 : -36}};
    }
    const Camera camera = in_perspective(*given, collider);
    // Straight down, the heading shows only in which way the camera stands off.
    const glm::dvec3 target = point_along(camera.axis(), collider);
    const glm::dvec3 eye = target - direction(camera.heading, std::max(camera.pitch, -89.9)) *
                                        glm::distance(target, camera.position);
    return {{"name", name}, {"eye", vector_json(eye)}, {"target", vector_json(target)}, {"fov", camera.fov}};
}

Json labels_json(const WebModel& model, const WebGround& ground, const Scene& scene,
                 const Georeference& place, const TerrainCollider& collider) {
    constexpr std::size_t kMaxLabels = 200;
    Json labels = Json::array();
    const auto add = [&](const std::string& words, UvPoint uv) {
        if (labels.size() < kMaxLabels && !words.empty() && model.uv_bounds.contains(uv) &&
            collider.keeps(uv)) {
            const double height =
                std::fmax(collider.real->height_at(uv), scene.look.water_level && !scene.tools.flood_from
                                                            ? *scene.look.water_level
                                                            : collider.placement.range.low);
            labels.push_back({{"text", words}, {"at", vector_json(collider.placement.to_scene(uv, height))}});
        }
    };
    std::ranges::for_each(scene.text.labels,
                          [&](const MapText::Label& label) { add(label.words, place.uv_of(label.at)); });
    std::ranges::for_each(scene.tools.pin_names, [&](const auto& named) {
        add(named.second, place.uv_of(scene.tools.pins.at(named.first)));
    });
    std::ranges::for_each(ground.places, [&](const Overlay::Place& each) { add(each.name, each.uv); });
    return labels;
}

} // namespace

std::string web_page(const WebModel& model, const WebGround& ground, const Terrain& terrain,
                     const Scene& scene, const std::string& credit, const Progress& progress) {
    constexpr std::size_t kTextureBytes =
        3'800'000; // What 10 MB leaves beside the viewer and the usual mesh.
    const auto sampler = std::make_shared<HeightSampler>(terrain.dem->pyramid);
    const TerrainCollider collider{with_cut(place(terrain, scene.relief), model.cut), sampler, sampler};
    const Placement& placement = collider.placement;

    Json views{view_json(tr("Home"), ViewPreset::Home, collider),
               view_json(tr("Top"), ViewPreset::Top, collider)};
    std::ranges::for_each(scene.viewpoints, [&](const NamedView& view) {
        views.push_back(view_json(view.name, view.viewpoint, collider));
    });
    const glm::dvec2 sides = model.uv_bounds.size() * placement.extent;
    const Json data{
        {"title", scene.text.title},
        {"caption", scene.text.caption},
        {"credit", credit},
        {"background", scene.look.background ? Json("#" + colour_text(*scene.look.background)) : Json()},
        {"sun", vector_json(direction(with_real_sun(scene.look, *terrain.dem).sun_azimuth, 0))},
        {"base",
         scene.look.base ? Json(scene.look.base_thickness / 100 * std::max(sides.x, sides.y)) : Json()},
        {"exaggeration", placement.true_scale ? placement.exaggeration() : 1},
        {"start", view_json("", scene.viewpoint, collider)},
        {"views", views},
        {"labels", labels_json(model, ground, scene, terrain.dem->georeference, collider)},
        {"mesh", mesh_json(model, placement)},
        {"texture", texture_within(ground.lit, kTextureBytes, progress)}};

    // With no "<" in it, no text can end the script that holds it.
    const std::map<std::string_view, std::string> parts{
        {"language", std::string(current_language().tag)},
        {"height", escaped_markup(tr("Height"))},
        {"title",
         escaped_markup(valid_utf8(scene.text.title.empty() ? terrain.dem->name : scene.text.title))},
        {"data", replaced(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c")}};
    // Names in backquotes stand for those, and for the embedded scripts.
    std::string page;
    for (bool is_name = false; const std::string_view piece : split(web_file("page"), "`")) {
        if (std::exchange(is_name, !is_name)) {
            page += parts.contains(piece) ? parts.at(piece) : web_file(piece);
        } else {
            page += piece;
        }
    }
    return page;
}

} // namespace relievo
