#include "scene/document.hpp"

#include "scene/scene_file.hpp"

#include <tuple>
#include <utility>

namespace relievo {

SceneDocument::SceneDocument(Scene opened, std::filesystem::path file)
    : scene(opened), saved_(std::make_shared<Saved>(Saved{std::move(opened), std::move(file)})) {}

bool SceneDocument::has_unsaved_work() const {
    if (!file().empty()) {
        Scene stored = scene;
        stored.memory_mib = saved_->scene.memory_mib; // A file does not hold it.
        return stored != saved_->scene;
    }
    const auto marks = [](const Scene& of) {
        const ToolInputs& tools = of.tools;
        return std::tuple(tools.pins, tools.path, tools.observer, tools.flood_from, of.viewpoints.size());
    };
    return marks(scene) != marks(saved_->scene) && marks(scene) != marks(Scene());
}

bool SceneDocument::file_has_changed() const {
    return time_written(file()) != saved_->written;
}

void SceneDocument::save_as(const std::filesystem::path& file, const Camera& camera) {
    Scene stored = scene;
    stored.viewpoint = camera;
    stored.picture.motion = Motion::Still; // So that rendering the scene gives the window's picture.
    write_scene(stored, file);
    *saved_ = {scene, file};
}

SceneDocument SceneDocument::for_other_ground() const {
    Scene next = scene;
    next.viewpoint = ViewPreset::Home;
    next.viewpoints.clear();
    next.tools = {.overlays = scene.tools.overlays};
    next.exporting.max_error.reset();
    next.look.ramp_range.reset();
    next.look.contour_interval.reset();
    next.look.water_level.reset();
    return SceneDocument(std::move(next));
}

} // namespace relievo
