#include "app/tool_controller.hpp"

#include "terrain/cut_handles.hpp"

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
    const auto handle = plain ? handle_under_cursor() : std::nullopt;
    const bool crops = tool == tool_of<ExportTool>() && !panel_->drawing;
    press_ = {workspace_->controller().cursor(), handle, plain && tool.has_value() && !crops};
    if (handle) {
        *panel_ = handle->tool == tool ? *panel_ : ui::ToolPanel{handle->tool};
        panel_->selected = handle;
    }
    return handle || (plain && crops && press_for_crop());
}

std::optional<glm::dvec3> ToolController::whole_ground_under_cursor() const {
    const CameraController& controller = workspace_->controller();
    return controller.collider().drawn->hit(controller.view().ray(controller.cursor()),
                                            controller.collider().placement);
}

MapPoint ToolController::map_at(const glm::dvec3& point) const {
    const Dem& dem = workspace_->dem();
    return dem.georeference.to_map(to_cell(
        UvPoint(glm::clamp(workspace_->controller().collider().placement.uv_at(point), 0.0, 1.0)), dem.size));
}

bool ToolController::press_for_crop() {
    const CameraController& controller = workspace_->controller();
    const ExportTool& tool = workspace_->scene().tools;
    press_->ground = controller.collider().hit(controller.view().ray(controller.cursor()));
    if (press_->ground) {
        Bounds crop;
        std::ranges::for_each(tool.crop, [&](MapPoint corner) {
            crop.include(workspace_->dem().georeference.wrapped(corner));
        });
        press_->carries = crop.contains(map_at(*press_->ground)) ||
                          (controller.collider().placement.cut && tool.cut != CutShape::File);
        panel_->selected.reset();
    }
    return press_->ground.has_value();
}

void ToolController::drag_crop() {
    const CameraController& controller = workspace_->controller();
    const Georeference& place = workspace_->dem().georeference;
    const Placement& placement = controller.collider().placement;
    const Ray ray = controller.view().ray(controller.cursor());
    // On a level, what is carried does not jump with the ground. Off the terrain, a handle goes to the edge.
    const double level = press_->ground ? press_->ground->y : placement.bounds().centre().y;
    const double distance = (level - ray.origin.y) / ray.direction.y;
    const auto on_level = std::isfinite(distance) && (distance > 0 || controller.camera().orthographic())
                              ? std::optional(ray.at(distance))
                              : std::nullopt;
    const auto on_ground = press_->carries ? std::nullopt : whole_ground_under_cursor();
    const auto point = on_ground ? on_ground : on_level;
    if (!point) {
        return;
    }
    workspace_->edit([&](Scene& scene) {
        ExportTool& tool = scene.tools;
        if (!press_->carries &&
            !press_->grabbed) { // A new crop is drawn by dragging its second corner from the first.
            tool.crop.assign(2, map_at(*press_->ground));
            press_->grabbed = {tool_of<ExportTool>(), 1};
        }
        tool.crop = frame_of(tool, place, placement.cut.get());
        if (press_->carries) {
            const glm::dvec2 cells =
                horizontal(*point - std::exchange(*press_->ground, *point)) / placement.cell_size(place.size);
            move_cut(tool, place.step * cells, place);
        } else {
            drag_cut_handle(tool, press_->grabbed->index, map_at(*point));
        }
    });
}

void ToolController::click(Tool tool) {
    const auto cell = cell_under_cursor();
    const ToolTask* task = runner_->task(tool);
    if (!cell || task == nullptr) {
        return;
    }
    const Dem& dem = workspace_->dem();
    if (tool == tool_of<ExportTool>()) {
        workspace_->edit(
            [&](Scene& scene) { scene.tools.cut_corners.push_back(dem.georeference.to_map(*cell)); });
        panel_->selected.reset();
        return;
    }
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
    if ((press_->is_click || press_->grabbed || press_->ground) && !press_->moved &&
        distance(position, press_->at) < ui::dp(4)) {
        return true;
    }
    press_->moved = true;
    press_->is_click = false;
    if (press_->ground || (press_->grabbed && press_->grabbed->tool == tool_of<ExportTool>())) {
        workspace_->controller().move_cursor(position);
        drag_crop();
        return true;
    }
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
    if (panel_->active == tool_of<ExportTool>()) {
        const auto selected = std::exchange(panel_->selected, std::nullopt);
        workspace_->edit([&](Scene& scene) {
            remove_cut_handle(scene.tools, selected ? std::optional(selected->index) : std::nullopt,
                              panel_->drawing);
        });
    } else if (const auto tool = panel_->active) {
        const PointHandle last{*tool, points_of(workspace_->scene().tools, *tool).size() - 1};
        const PointHandle handle = std::exchange(panel_->selected, std::nullopt).value_or(last);
        workspace_->edit([&](Scene& scene) { relievo::remove_point(scene.tools, handle); });
    }
}

} // namespace relievo
