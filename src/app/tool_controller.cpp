#include "app/tool_controller.hpp"

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

namespace relievo {

Prospect ToolController::prospect() const {
    const Arena arena = workspace_->arena();
    return {arena.collider, workspace_->controls().camera(), arena.size};
}

std::optional<glm::dvec2> ToolController::cell_under_cursor() const {
    const Arena arena = workspace_->arena();
    const auto ground = arena.collider.hit(workspace_->controls().cursor_ray(arena));
    if (!ground) {
        return std::nullopt;
    }
    return glm::clamp(arena.collider.placement.uv_at(*ground), 0.0, 1.0) *
           glm::dvec2(workspace_->dem().size - 1);
}

std::optional<PointHandle> ToolController::handle_under_cursor() const {
    const glm::dvec2 cursor = workspace_->controls().cursor() - workspace_->arena().origin;
    std::optional<PointHandle> nearest;
    double least = ui::dp(11);
    for (const Marker& marker :
         tool_markers(workspace_->scene().tools, workspace_->dem().georeference, prospect(), exporting())) {
        if (const double away = glm::distance(marker.at, cursor); away <= least) {
            least = away;
            nearest = marker.handle;
        }
    }
    return nearest;
}

bool ToolController::takes(const ButtonChanged& change) {
    if (change.button != GLFW_MOUSE_BUTTON_LEFT) {
        return false;
    }
    if (change.down) {
        return press(change.modifiers);
    }
    const auto ended = std::exchange(press_, std::nullopt);
    if (const auto tool = interface_->tools().active; tool && ended && ended->is_click && !ended->grabbed) {
        click(*tool);
    }
    return false;
}

bool ToolController::press(int modifiers) {
    ui::Tools& tools = interface_->tools();
    const bool plain = (modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL)) == 0;
    auto handle = plain ? handle_under_cursor() : std::nullopt;
    // A crop is drawn by dragging its second corner from the first.
    if (const auto cell = plain && !handle && exporting() ? cell_under_cursor() : std::nullopt) {
        add_point(workspace_->scene().tools, Tool::Export, workspace_->dem().georeference.to_map(*cell));
        handle = {Tool::Export, 1};
    }
    press_ = {workspace_->controls().cursor(), handle, plain && tools.active.has_value()};
    if (handle) {
        tools = {handle->tool, handle};
    }
    return handle.has_value();
}

void ToolController::click(Tool tool) {
    const Dem& dem = workspace_->dem();
    const auto cell = cell_under_cursor();
    if (!cell || dem.preview()) {
        return;
    }
    Scene& scene = workspace_->scene();
    interface_->tools().selected = add_point(scene.tools, tool, dem.georeference.to_map(*cell));
    // A click on dry ground would otherwise seem to do nothing.
    const double height = dem.cell_at(*cell / glm::dvec2(dem.size - 1));
    if (auto& level = scene.look.water_level; tool == Tool::Flood && height > level.value_or(height - 1)) {
        level = height + (dem.summary.usual.span() / 50);
    }
}

bool ToolController::takes(const CursorMoved& moved) {
    if (!press_) {
        return false;
    }
    // A hand that clicks moves a little.
    if ((press_->is_click || press_->grabbed) && !press_->moved &&
        glm::distance(moved.position, press_->at) < ui::dp(4)) {
        return true;
    }
    press_->moved = true;
    press_->is_click = false;
    if (press_->grabbed) {
        workspace_->controls().on_cursor(moved, workspace_->arena());
        if (const auto cell = cell_under_cursor()) {
            put_point(workspace_->scene().tools, *press_->grabbed,
                      workspace_->dem().georeference.to_map(*cell));
        }
    }
    return press_->grabbed.has_value();
}

void ToolController::let_go() {
    press_.reset();
    interface_->tools().selected.reset();
}

void ToolController::advance(bool dragging) {
    constexpr Milliseconds kPatience(10);
    TerrainModule& terrain = workspace_->terrain();
    const Scene& scene = workspace_->scene();
    tool_runner_.follow(terrain.terrain().dem, terrain.placement(), scene,
                        {.timeout = kPatience,
                         .dragging = dragging,
                         .flood_totals = interface_->tools().active == Tool::Flood});
    if (!exporting() || workspace_->dem().preview()) {
        preview_.follow({}, {});
    } else if (!dragging) { // Each step of a slider would start a mesh that nobody waits for.
        preview_.follow(ExportQuery{export_request()}, kPatience);
    }
    terrain.annotate(tool_runner_.annotations(exporting()));

    const auto& overlays = results().overlays;
    for (std::size_t i = 0; i < overlays.size() && !workspace_->opener().loading(); ++i) {
        if (!overlays[i].progress && std::erase(awaited_, scene.tools.overlays.at(i)) > 0 &&
            !overlays[i].error.empty()) {
            throw Error(overlays[i].error);
        }
    }
}

void ToolController::await(const Paths& overlays) {
    awaited_.insert(awaited_.end(), overlays.begin(), overlays.end());
}

void ToolController::cancel() {
    tool_runner_.cancel();
    preview_.cancel();
}

ExportRequest ToolController::export_request() const {
    std::vector<std::shared_ptr<const Polylines>> tracks;
    std::ranges::transform(results().placed_overlays(), std::back_inserter(tracks), &Overlay::lines);
    return ExportRequest::of(workspace_->terrain().terrain(), workspace_->scene(),
                             interface_->destination().format, std::move(tracks));
}

std::shared_ptr<const Export> ToolController::take_preview() {
    preview_.cancel();
    return preview_.result_for({export_request()});
}

void ToolController::fly_to(const ui::FlyTo& fly) {
    CameraControls& controls = workspace_->controls();
    Scene& scene = workspace_->scene();
    const TerrainCollider collider = workspace_->terrain().collider();
    const Georeference& place = workspace_->dem().georeference;
    const glm::dvec2 cell = place.cell_of(fly.map);
    glm::dvec3 point = collider.placement.to_scene(cell / glm::dvec2(place.size - 1), 0);
    point.y = collider.floor_under(point);
    if (!fly.stand) {
        controls.fly_to(close_to(controls.camera(), collider, point));
        return;
    }
    scene.orthographic = false;
    workspace_->follow_scene();
    point.y +=
        scene.tools.sight.observer_height * (collider.placement.true_scale ? collider.placement.scale : 1);
    const auto& viewshed = results().viewshed.value;
    controls.fly_to({.position = point,
                     .heading = viewshed ? std::remainder(best_heading(viewshed->visible, cell), 360)
                                         : controls.camera().heading,
                     .pitch = -4});
}

} // namespace relievo
