#include "app/tool_controller.hpp"

#include <GLFW/glfw3.h>

namespace relievo {

std::optional<CellPoint> ToolController::cell_under_cursor() const {
    const CameraController& controller = workspace_->controller();
    const auto ground = controller.collider().hit(controller.view().ray(controller.cursor()));
    if (!ground) {
        return std::nullopt;
    }
    return to_cell(UvPoint(glm::clamp(controller.collider().placement.uv_at(*ground), 0.0, 1.0)),
                   workspace_->dem().size);
}

std::optional<PointHandle> ToolController::handle_under_cursor() const {
    const CameraController& controller = workspace_->controller();
    std::optional<PointHandle> nearest;
    double least = ui::dp(11);
    for (const Marker& marker : tool_markers(workspace_->scene().tools, workspace_->dem().georeference,
                                             controller.collider(), controller.view(), panel_->active)) {
        if (const double away = distance(marker.at, controller.cursor()); away <= least) {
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
    if (panel_->active && ended && ended->is_click && !ended->grabbed) {
        click(*panel_->active);
    }
    return false;
}

bool ToolController::press(int modifiers) {
    const std::optional<Tool> tool = panel_->active;
    const bool plain = (modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL)) == 0;
    auto handle = plain ? handle_under_cursor() : std::nullopt;

    // A rectangle is drawn by dragging its second corner from the first.
    const bool starts_rectangle =
        plain && !handle && tool && info_of(*tool).shape == ToolInfo::Shape::Rectangle;
    if (const auto cell = starts_rectangle ? cell_under_cursor() : std::nullopt) {
        workspace_->edit([&](Scene& scene) {
            add_point(scene.tools, *tool, workspace_->dem().georeference.to_map(*cell));
        });
        handle = {*tool, 1};
    }
    press_ = {workspace_->controller().cursor(), handle, plain && tool.has_value()};
    if (handle) {
        *panel_ = {handle->tool, handle};
    }
    return handle.has_value();
}

void ToolController::click(Tool tool) {
    const auto cell = cell_under_cursor();
    const ToolTask* task = runner_->task(tool);
    if (!cell || task == nullptr) {
        return;
    }
    const Dem& dem = workspace_->dem();
    const double height = workspace_->controller().collider().real->height_at(
        to_uv(CellPoint(dem.nearest_cell(*cell)), dem.size));
    workspace_->edit([&](Scene& scene) {
        panel_->selected = add_point(scene.tools, tool, dem.georeference.to_map(*cell));
        task->after_click(scene, dem, height);
    });
}

bool ToolController::takes_cursor(ScreenPoint position) {
    if (!press_) {
        return false;
    }
    // A hand that clicks moves a little.
    if ((press_->is_click || press_->grabbed) && !press_->moved &&
        distance(position, press_->at) < ui::dp(4)) {
        return true;
    }
    press_->moved = true;
    press_->is_click = false;
    if (press_->grabbed) {
        workspace_->controller().move_cursor(position);
        if (const auto cell = cell_under_cursor()) {
            workspace_->edit([&](Scene& scene) {
                put_point(scene.tools, *press_->grabbed, workspace_->dem().georeference.to_map(*cell));
            });
        }
    }
    return press_->grabbed.has_value();
}

void ToolController::let_go() {
    press_.reset();
    panel_->selected.reset();
}

void ToolController::remove_point() {
    if (const auto tool = panel_->active) {
        const PointHandle last{*tool, points_of(workspace_->scene().tools, *tool).size() - 1};
        const PointHandle handle = std::exchange(panel_->selected, std::nullopt).value_or(last);
        workspace_->edit([&](Scene& scene) { relievo::remove_point(scene.tools, handle); });
    }
}

} // namespace relievo
