#include "ui/panels.hpp"

namespace relievo::ui {

glm::dvec2 label_size(std::string_view words) {
    const float scale = dp(14) / ImGui::GetFontSize();
    return {text_width(words) * scale, dp(14)};
}

void paint_label(ImDrawList& list, ImVec2 left_middle, std::string_view words) {
    const UseFont small(Font::Small);
    const ImVec2 corner(std::round(left_middle.x), std::round(left_middle.y - (ImGui::GetFontSize() / 2)));
    list.AddRectFilled({corner.x - dp(4), corner.y - dp(2)},
                       {corner.x + text_width(words) + dp(4), corner.y + ImGui::GetFontSize() + dp(2)},
                       packed(kLabelBacking), dp(4));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, kText, words.begin(), words.end());
}

void paint_marker(const Marker& marker, const ScreenRect& view, bool selected) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 at(view.origin.x + static_cast<float>(marker.at.x),
                    view.origin.y + static_cast<float>(marker.at.y));
    const float radius = dp(static_cast<float>(marker.radius()));
    if (selected) {
        list.AddCircle(at, radius + dp(4), kText, 0, dp(3) / 2);
    }
    if (marker.handle) {
        list.AddCircleFilled(at, radius + dp(1), kPanel);
        list.AddCircleFilled(at, radius, packed(marker.colour()));
    }
    if (!marker.label.empty()) {
        paint_label(list, {at.x + radius + dp(selected ? 11 : 7), at.y}, marker.label);
    }
}

void draw_markers(const Context& context, const ToolPanel& tools, const ScreenRect& view) {
    const ViewModel& model = context.model;

    for (const Marker& marker : model.markers) {
        paint_marker(marker, view, false);
    }
    for (const Marker& marker : tool_markers(context.scene.tools, model.terrain->dem->georeference,
                                             model.collider, model.view, tools.active)) {
        paint_marker(marker, view, tools.active && marker.handle == tools.selected);
    }
}

void draw_flight_path(const Context& context, const ScreenRect& view) {
    const ViewModel& model = context.model;
    const auto on_screen = [&](const glm::dvec3& point) {
        const auto at = model.view.project(point);
        // Next to the camera, a point could be anywhere in the picture.
        const bool shows =
            at && glm::distance(point, model.view.camera.position) > model.collider.placement.size() / 1000;
        return shows ? std::optional(ImVec2(view.origin.x + static_cast<float>(at->x),
                                            view.origin.y + static_cast<float>(at->y)))
                     : std::nullopt;
    };
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const auto& [colour, width] : {std::pair(kPanel, dp(4)), {kAccent, dp(2)}}) {
        for (std::size_t i = 1; i < model.flight_path.size(); ++i) {
            const auto from = on_screen(model.flight_path[i - 1]);
            if (const auto to = on_screen(model.flight_path[i]); from && to) {
                list.AddLine(*from, *to, colour, width);
            }
        }
    }
    for (std::size_t i = 0; i < std::min(model.flight_stops.size(), context.scene.viewpoints.size()); ++i) {
        if (const auto at = on_screen(model.flight_stops[i].position)) {
            list.AddCircleFilled(*at, dp(6), kPanel);
            list.AddCircleFilled(*at, dp(5), kAccent);
            paint_label(list, {at->x + dp(13), at->y}, shortened(context.scene.viewpoints[i].name, dp(160)));
        }
    }
}

} // namespace relievo::ui
