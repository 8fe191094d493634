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

} // namespace relievo::ui
