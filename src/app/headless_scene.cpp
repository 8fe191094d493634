#include "app/headless_scene.hpp"

#include "app/commands.hpp"
#include "terrain/navigation.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

/// A scene's cameras follow a flag that changes its relief, as they follow the sliders in the window.
void carry_cameras(Scene& scene, const Scene& stored, const TerrainModule& terrain) {
    const Landscape after = terrain.landscape();
    Landscape before = after;
    before.placement = place(*terrain.terrain().dem, stored.relief);
    const glm::dvec2 pixels = scene.picture.resolution;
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

HeadlessScene::HeadlessScene(const Call& call)
    : loading_(std::async(std::launch::async, [&call] { return load_for(call, {}); })), scene(call.scene),
      terrain(loading_.get(), scene) {
    print_notes(terrain.terrain(), scene);
    terrain.update(scene, std::chrono::hours(24));
    if (call.stored && call.stored->relief != scene.relief) {
        carry_cameras(scene, *call.stored, terrain);
    }
    inspector.settle(terrain.terrain(), scene);
    terrain.annotate(inspector.annotations(false));
    for (const auto& mask : {terrain.annotations().visible, terrain.annotations().wet}) {
        if (mask) {
            print_coarseness(*mask);
        }
    }
}

Camera HeadlessScene::first_camera(glm::ivec2 pixels) const {
    const double aspect = static_cast<double>(pixels.x) / pixels.y;
    const Camera camera = view_from(scene.viewpoint, terrain.landscape(), aspect, scene.orthographic);
    if (const auto* asked = std::get_if<Camera>(&scene.viewpoint);
        asked != nullptr && !camera.orthographic() && camera != *asked) {
        print_note(fmt::format("The camera was under ground or too far away, and is now at {:g},{:g},{:g}",
                               camera.position.x, camera.position.y, camera.position.z));
    }
    return camera;
}

} // namespace relievo
