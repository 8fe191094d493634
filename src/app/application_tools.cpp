// The tools in the window. A click on the ground is theirs, and so is a drag that starts on one of their
// points. Every other drag moves the camera.
#include "app/application.hpp"

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

namespace relievo {

Prospect Application::prospect() const {
    return {terrain_->landscape(), controls_.camera(), arena().size};
}

std::optional<glm::dvec2> Application::share_under_cursor() const {
    const Arena here = arena();
    const auto ground = here.land.hit(controls_.cursor_ray(here));
    return ground ? std::optional(glm::clamp(here.land.placement.share_at(*ground), 0.0, 1.0)) : std::nullopt;
}

std::optional<Handle> Application::handle_under_cursor() const {
    std::optional<Handle> nearest;
    double least = ui::dp(11);
    for (const Marker& marker : tool_markers(scene_.inspection, terrain_->terrain().dem->georeference,
                                             prospect(), interface_.tools().active == Tool::Export)) {
        if (const double away = glm::distance(arena().origin + marker.at, controls_.cursor());
            away <= least) {
            least = away;
            nearest = marker.handle;
        }
    }
    return nearest;
}

bool Application::tool_takes(const ButtonChanged& change) {
    ui::Tools& tools = interface_.tools();
    if (change.button != GLFW_MOUSE_BUTTON_LEFT) {
        return false;
    }
    if (change.down) {
        const bool plain = (change.modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL)) == 0;
        auto handle = plain ? handle_under_cursor() : std::nullopt;
        // A crop is drawn by dragging its second corner from the first.
        if (const auto share =
                plain && !handle && tools.active == Tool::Export ? share_under_cursor() : std::nullopt) {
            const Georeference& place = terrain_->terrain().dem->georeference;
            add_point(scene_.inspection, Tool::Export, place.to_map(*share * glm::dvec2(place.size - 1)));
            handle = {Tool::Export, 1};
        }
        press_ = {controls_.cursor(), handle, plain && tools.active.has_value()};
        if (handle) {
            tools = {handle->tool, handle};
        }
        return handle.has_value();
    }
    const auto press = std::exchange(press_, std::nullopt);
    const auto share =
        press && press->is_click && !press->grabbed && tools.active ? share_under_cursor() : std::nullopt;
    if (share && !terrain_->terrain().dem->sketch()) {
        const Dem& dem = *terrain_->terrain().dem;
        tools.selected = add_point(scene_.inspection, *tools.active,
                                   dem.georeference.to_map(*share * glm::dvec2(dem.size - 1)));
        // A click on dry ground would otherwise seem to do nothing.
        const double height = dem.cell_at(*share);
        if (auto& level = scene_.look.water_level;
            tools.active == Tool::Flood && height > level.value_or(height - 1)) {
            level = height + (dem.overview.usual.span() / 50);
        }
    }
    return false;
}

bool Application::tool_takes(const CursorMoved& moved) {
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
        controls_.on_cursor(moved, arena());
        if (const auto share = share_under_cursor()) {
            const Georeference& place = terrain_->terrain().dem->georeference;
            put_point(scene_.inspection, *press_->grabbed, place.to_map(*share * glm::dvec2(place.size - 1)));
        }
    }
    return press_->grabbed.has_value();
}

void Application::advance_tools() {
    using namespace std::chrono_literals;
    const bool exporting = interface_.tools().active == Tool::Export;
    inspector_.follow(terrain_->terrain().dem, terrain_->placement(), scene_,
                      {.patience = 10ms,
                       .dragging = ImGui::IsMouseDown(ImGuiMouseButton_Left),
                       .flood_totals = interface_.tools().active == Tool::Flood,
                       .cropping = exporting});
    // Not while a slider moves: each step would start a mesh that nobody waits for.
    if (!exporting || terrain_->terrain().dem->sketch()) {
        preview_.follow({}, {});
    } else if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        preview_.follow(ExportQuestion{export_request()}, 10ms);
    }
    terrain_->annotate(inspector_.annotations());
    // Only an overlay that has just been asked for is worth a message. One that came with a DEM waits for
    // that.
    const auto& overlays = inspector_.findings().overlays;
    for (std::size_t i = 0; i < overlays.size() && !opener_.loading(); ++i) {
        if (!overlays[i].progress && std::erase(awaited_overlays_, scene_.inspection.overlays.at(i)) > 0 &&
            !overlays[i].error.empty()) {
            throw Error(overlays[i].error);
        }
    }
}

void Application::update_readouts() {
    status_.hovered.reset();
    if (!terrain_) {
        return;
    }
    status_.markers = place_markers(inspector_.findings().placed_overlays(), prospect(), ui::label_size);
    if (cursor_inside_ && !ImGui::GetIO().WantCaptureMouse && !controls_.dragging() && !controls_.moving()) {
        if (const auto share = share_under_cursor()) {
            status_.hovered = *share * glm::dvec2(terrain_->terrain().dem->size - 1);
        }
    }
}

void Application::perform(const ui::FlyTo& fly) {
    const Landscape land = terrain_->landscape();
    const Georeference& place = terrain_->terrain().dem->georeference;
    glm::dvec3 point = land.placement.to_scene(place.cell_of(fly.map) / glm::dvec2(place.size - 1), 0);
    point.y = land.floor_under(point);
    if (!fly.stand) {
        controls_.fly_to(close_to(controls_.camera(), land, point));
        return;
    }
    scene_.orthographic = false;
    point.y +=
        scene_.inspection.sight.observer_height * (land.placement.true_scale ? land.placement.scale : 1);
    const auto& viewshed = inspector_.findings().viewshed.value;
    controls_.fly_to(
        {.position = point,
         .heading = viewshed ? std::remainder(best_heading(viewshed->visible, place.cell_of(fly.map)), 360)
                             : controls_.camera().heading,
         .pitch = -4});
}

} // namespace relievo
