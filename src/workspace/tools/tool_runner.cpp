#include "workspace/tools/tool_runner.hpp"

#include "workspace/tools/all_tasks.hpp"

namespace relievo {

void ToolRunner::follow(const Terrain& terrain, const Scene& scene, const ToolInteraction& use) {
    overlays_.follow(terrain, scene.layers, use.timeout);
    if (!metric_ || &metric_->dem() != terrain.dem.get()) { // Results for another DEM are no stand-ins.
        metric_.reset();
        tasks_.clear();
        probe_.follow({}, {});
        if (terrain.dem->preview()) {
            return;
        }
        ToolInputs::for_each([&]<class T>(Tool) { tasks_.push_back(std::make_unique<Task<T>>(wake_)); });
    }
    metric_.emplace(terrain.dem, place(*terrain.dem, scene.relief));
    if (use.active) {
        probe_.follow(ProbeSetup{terrain.dem->georeference}, use.timeout);
    }
    const auto placed = overlays_.placed();
    for (const Tool tool : all_tools()) {
        tasks_.at(static_cast<std::size_t>(tool))
            ->follow({terrain, scene, *metric_, placed, use, tool == use.active, probe()});
    }
}

void ToolRunner::settle(const Terrain& terrain, const Scene& scene) {
    follow(terrain, scene, {.timeout = std::chrono::hours(24)});
    const auto check = [](const QueryState& state) {
        if (!state.error.empty()) {
            throw Error(state.error);
        }
    };
    std::ranges::for_each(tasks_, check, &ToolTask::state);
    overlays_.check();
    require_vectors(terrain, scene.layers);
}

void ToolRunner::cancel() {
    std::ranges::for_each(tasks_, &ToolTask::cancel);
}

bool ToolRunner::busy() const {
    return std::ranges::any_of(tasks_,
                               [](const auto& task) { return task->state().progress || task->busy(); }) ||
           overlays_.busy();
}

Annotations ToolRunner::annotations(std::optional<Tool> active) const {
    Annotations annotations;
    for (const auto& overlay : overlays_.placed()) {
        annotations.lines.insert(annotations.lines.end(), {overlay->lines, overlay->dots});
    }
    for (const Tool tool : all_tools()) {
        if (const ToolTask* each = task(tool)) {
            each->annotate(annotations, tool == active);
        }
    }
    return annotations;
}

ToolWriter ToolRunner::writer(Tool tool, const Terrain& terrain, const Scene& scene,
                              std::shared_ptr<const WebGround> ground) {
    return tasks_.at(static_cast<std::size_t>(tool))
        ->writer({terrain, scene, metric_.value(), overlays_.placed(), {}, true, nullptr, std::move(ground)});
}

} // namespace relievo
