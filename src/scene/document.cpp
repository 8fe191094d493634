#include "scene/document.hpp"

#include "scene/layers/layer_edits.hpp"
#include "scene/scene_file.hpp"

#include <tuple>
#include <utility>

namespace relievo {

SceneDocument::SceneDocument(Scene opened, std::filesystem::path file) : scene(std::move(opened)) {
    drop_placeholder(scene);
    saved_ = std::make_shared<Saved>(Saved{scene, std::move(file)});
}

bool SceneDocument::has_unsaved_work() const {
    if (!file().empty()) {
        Scene stored = scene;
        stored.memory_mib = saved_->scene.memory_mib; // A file does not hold it.
        return stored != saved_->scene;
    }
    const auto marks = [](const Scene& of) {
        std::vector<MapPoints> points;
        for (const Tool tool : all_tools()) {
            if (info_of(tool).shape != ToolInfo::Shape::Rectangle) {
                const auto own = points_of(of.tools, tool);
                points.emplace_back(own.begin(), own.end());
            }
        }
        points.push_back(of.tools.cut_corners);
        return std::tuple(points, of.viewpoints.size(), of.text.labels);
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

Scene for_other_ground(Scene scene) {
    scene.viewpoint = ViewPreset::Home;
    scene.viewpoints.clear();
    scene.tools = {};
    scene.other_dem = {};
    scene.comparison = {};
    std::erase_if(scene.layers, [](const Layer& layer) { return layer.kind == LayerKind::Difference; });
    scene.exporting.max_error.reset();
    scene.exporting.datum.reset();
    scene.text = {};
    scene.look.contour_interval.reset();
    scene.look.water_level.reset();
    for (Layer& layer : scene.layers) {
        layer.style.range = layer.is_computed() ? std::nullopt : layer.style.range;
        layer.style.snow_line.reset();
        if (layer.kind == LayerKind::Tint) {
            layer.style.classes.breaks.clear();
        }
    }
    return scene;
}

} // namespace relievo
