#include "cli/headless_scene.hpp"

#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "core/translation.hpp"
#include "navigation/camera_moves.hpp"
#include "text/typesetting.hpp"

namespace relievo {
namespace {

/// A scene's cameras follow a flag that changes its relief, as they follow the sliders in the window.
void carry_cameras(Scene& scene, const Scene& stored, const TerrainModule& terrain) {
    const TerrainCollider after = terrain.collider();
    TerrainCollider before = after;
    before.placement = place(*terrain.terrain().dem, stored.relief);
    const glm::dvec2 pixels = scene.picture.effective().pixels();
    const auto carry = [&](Viewpoint& view) {
        auto* camera = std::get_if<Camera>(&view);
        if (camera != nullptr && (view == stored.viewpoint ||
                                  std::ranges::count(stored.viewpoints, view, &NamedView::viewpoint) > 0)) {
            *camera = carried(*camera, before, after, pixels.x / pixels.y);
        }
    };
    carry(scene.viewpoint);
    std::ranges::for_each(scene.viewpoints, carry, &NamedView::viewpoint);
}

} // namespace

HeadlessScene::Loading::Loading(const ParsedArguments& arguments) : Job(Priority::Background) {
    start([arguments](const Progress& progress) { return load_for(arguments, {}, progress); });
}

HeadlessScene::HeadlessScene(const ParsedArguments& arguments)
    : loading_(arguments), loaded_(wait_showing_progress(loading_)), scene(loaded_.scene),
      terrain(loaded_.terrain, scene) {
    print_notes(loaded_);
    terrain.update(scene, std::chrono::hours(24));
    if (arguments.stored && arguments.stored->relief != scene.relief) {
        carry_cameras(scene, *arguments.stored, terrain);
    }
    tool_runner.settle(terrain.terrain(), scene);
    terrain.annotate(tool_runner.annotations());
    for (const auto& mask : {terrain.annotations().highlight, terrain.annotations().wet}) {
        if (mask) {
            print_coarseness(*mask);
        }
    }
}

void HeadlessScene::print_text_notes() const {
    const Georeference& place = terrain.terrain().dem->georeference;
    std::string words = scene.text.title + scene.text.caption + scene.text.credit;
    for (const MapText::Label& label : scene.text.labels) {
        words += label.words;
        if (!place.footprint().contains(place.cell_of(label.at))) {
            print_warning(
                tr("The label {} is off the DEM, and is left out. It takes X,Y in the DEM's own CRS",
                   quoted_excerpt(label.words)));
        } else if (!terrain.collider().keeps(place.uv_of(label.at))) {
            print_warning(
                tr("The label {} is outside the cut, and is left out", quoted_excerpt(label.words)));
        }
    }
    if (const std::string note = missing_glyphs_note(words); !note.empty()) {
        print_warning(note);
    }
}

Camera HeadlessScene::first_camera() const {
    const Camera camera = view_from(scene.viewpoint, terrain.collider(), picture_framing(scene));
    if (const auto* asked = std::get_if<Camera>(&scene.viewpoint);
        asked != nullptr && !camera.orthographic() && camera.position != asked->position) {
        print_note(tr("The camera was under ground or too far away, and is now at {:g},{:g},{:g}",
                      camera.position.x, camera.position.y, camera.position.z));
    }
    return camera;
}

} // namespace relievo
