#include "app/headless_scene.hpp"

#include "app/commands.hpp"
#include "terrain/navigation.hpp"

namespace relievo {

HeadlessScene::HeadlessScene(const Call& call)
    : loading_(std::async(std::launch::async, [&call] { return load_for(call, false); })), scene(call.scene),
      terrain(loading_.get(), scene) {
    print_notes(terrain.terrain(), scene);
    terrain.update(scene, std::chrono::hours(24));
}

Camera HeadlessScene::first_camera(glm::ivec2 pixels) const {
    const double aspect = static_cast<double>(pixels.x) / pixels.y;
    return constrained(resolve(scene.viewpoint, terrain.placement().bounds(), aspect), terrain.landscape());
}

} // namespace relievo
