#include "app/toolbox.hpp"

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

namespace relievo {

Prospect Toolbox::prospect() const {
    const Arena arena = workspace_->arena();
    return {arena.land, workspace_->controls().camera(), arena.size};
}

std::optional<glm::dvec2> Toolbox::cell_under_cursor() const {
    const Arena arena = workspace_->arena();
    const auto ground = arena.land.hit(workspace_->controls().cursor_ray(arena));
    if (!ground) {
        return std::nullopt;
    }
    return glm::clamp(arena.land.placement.share_at(*ground), 0.0, 1.0) *
           glm::dvec2(workspace_->dem().size - 1);
}

std::optional<Handle> Toolbox::handle_under_cursor() const {
    const glm::dvec2 cursor = workspace_->controls().cursor() - workspace_->arena().origin;
    std::optional<Handle> nearest;
    double least = ui::dp(11);
    for (const Marker& marker : tool_markers(workspace_->scene().inspection, workspace_->dem().georeference,
                                             prospect(), exporting())) {
        if (const double away = glm::distance(marker.at, cursor); away <= least) {
            least = away;
            nearest = marker.handle;
        }
    }
    return nearest;
}

bool Toolbox::takes(const ButtonChanged& change) {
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

bool Toolbox::press(int modifiers) {
    ui::Tools& tools = interface_->tools();
    const bool plain = (modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL)) == 0;
    auto handle = plain ? handle_under_cursor() : std::nullopt;
    // A crop is drawn by dragging its second corner from the first.
    if (const auto cell = plain && !handle && exporting() ? cell_under_cursor() : std::nullopt) {
        add_point(workspace_->scene().inspection, Tool::Export, workspace_->dem().georeference.to_map(*cell));
        handle = {Tool::Export, 1};
    }
    press_ = {workspace_->controls().cursor(), handle, plain && tools.active.has_value()};
    if (handle) {
        tools = {handle->tool, handle};
    }
    return handle.has_value();
}

void Toolbox::click(Tool tool) {
    const Dem& dem = workspace_->dem();
    const auto cell = cell_under_cursor();
    if (!cell || dem.sketch()) {
        return;
    }
    Scene& scene = workspace_->scene();
    interface_->tools().selected = add_point(scene.inspection, tool, dem.georeference.to_map(*cell));
    // A click on dry ground would otherwise seem to do nothing.
    const double height = dem.cell_at(*cell / glm::dvec2(dem.size - 1));
    if (auto& level = scene.look.water_level; tool == Tool::Flood && height > level.value_or(height - 1)) {
        level = height + (dem.overview.usual.span() / 50);
    }
}

bool Toolbox::takes(const CursorMoved& moved) {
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
            put_point(workspace_->scene().inspection, *press_->grabbed,
                      workspace_->dem().georeference.to_map(*cell));
        }
    }
    return press_->grabbed.has_value();
}

void Toolbox::let_go() {
    press_.reset();
    interface_->tools().selected.reset();
}

void Toolbox::advance(bool dragging) {
    constexpr Milliseconds kPatience(10);
    TerrainModule& terrain = workspace_->terrain();
    const Scene& scene = workspace_->scene();
    inspector_.follow(terrain.terrain().dem, terrain.placement(), scene,
                      {.patience = kPatience,
                       .dragging = dragging,
                       .flood_totals = interface_->tools().active == Tool::Flood});
    if (!exporting() || workspace_->dem().sketch()) {
        preview_.follow({}, {});
    } else if (!dragging) { // Each step of a slider would start a mesh that nobody waits for.
        preview_.follow(ExportQuestion{export_request()}, kPatience);
    }
    terrain.annotate(inspector_.annotations(exporting()));

    const auto& overlays = findings().overlays;
    for (std::size_t i = 0; i < overlays.size() && !workspace_->opener().loading(); ++i) {
        if (!overlays[i].progress && std::erase(awaited_, scene.inspection.overlays.at(i)) > 0 &&
            !overlays[i].error.empty()) {
            throw Error(overlays[i].error);
        }
    }
}

void Toolbox::await(const Paths& overlays) {
    awaited_.insert(awaited_.end(), overlays.begin(), overlays.end());
}

void Toolbox::cancel() {
    inspector_.cancel();
    preview_.cancel();
}

ExportRequest Toolbox::export_request() const {
    std::vector<std::shared_ptr<const Linework>> tracks;
    std::ranges::transform(findings().placed_overlays(), std::back_inserter(tracks), &Overlay::lines);
    return ExportRequest::of(workspace_->terrain().terrain(), workspace_->scene(),
                             interface_->destination().format, std::move(tracks));
}

std::shared_ptr<const Export> Toolbox::take_preview() {
    preview_.cancel();
    return preview_.answer_to({export_request()});
}

void Toolbox::fly_to(const ui::FlyTo& fly) {
    CameraControls& controls = workspace_->controls();
    Scene& scene = workspace_->scene();
    const Landscape land = workspace_->terrain().landscape();
    const Georeference& place = workspace_->dem().georeference;
    const glm::dvec2 cell = place.cell_of(fly.map);
    glm::dvec3 point = land.placement.to_scene(cell / glm::dvec2(place.size - 1), 0);
    point.y = land.floor_under(point);
    if (!fly.stand) {
        controls.fly_to(close_to(controls.camera(), land, point));
        return;
    }
    scene.orthographic = false;
    workspace_->follow_scene();
    point.y +=
        scene.inspection.sight.observer_height * (land.placement.true_scale ? land.placement.scale : 1);
    const auto& viewshed = findings().viewshed.value;
    controls.fly_to({.position = point,
                     .heading = viewshed ? std::remainder(best_heading(viewshed->visible, cell), 360)
                                         : controls.camera().heading,
                     .pitch = -4});
}

} // namespace relievo
