#include "app/headless_scene.hpp"

#include "app/commands.hpp"
#include "terrain/navigation.hpp"

#include <fmt/format.h>

namespace relievo {

HeadlessScene::HeadlessScene(const Call& call)
    : loading_(std::async(std::launch::async, [&call] { return load_for(call, {}); })), scene(call.scene),
      terrain(loading_.get(), scene) {
    print_notes(terrain.terrain(), scene);
    terrain.update(scene, std::chrono::hours(24));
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
