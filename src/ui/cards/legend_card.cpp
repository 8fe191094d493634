#include "layers/legend.hpp"
#include "ui/panels.hpp"

#include <cmath>

namespace relievo::ui {

void draw_legend_card(const Context& context, const ScreenRect& view) {
    const std::optional<Legend> legend = legend_of(*context.model.terrain, context.scene.look);
    if (!legend || view.size.y < dp(440)) { // It would cover the compass.
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(9), dp(9)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, dp(1)});
    const Pane pane("##legend", view, {1, 1}, ImGuiWindowFlags_NoInputs);
    const UseFont small(Font::Small);
    if (!legend->colours.empty()) {
        text(legend->title);
        text(legend->unit, kDimText);
        const float height = dp(150);
        const ImVec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + dp(10));
        const auto y_of = [&](double fraction) {
            return std::round(corner.y + (height * static_cast<float>(1 - fraction)));
        };
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const auto count = static_cast<double>(legend->colours.size());
        for (int i = 0; i < std::ssize(legend->colours); ++i) {
            list.AddRectFilled({corner.x, y_of((i + 1) / count)}, {corner.x + dp(10), y_of(i / count)},
                               packed(legend->colours[i]));
        }
        float widest = 0;
        for (const Legend::Tick& tick : legend->ticks) {
            list.AddLine({corner.x + dp(10), y_of(tick.fraction)}, {corner.x + dp(13), y_of(tick.fraction)},
                         kDimText);
            list.AddText({corner.x + dp(16), y_of(tick.fraction) - (ImGui::GetFontSize() / 2)}, kText,
                         tick.label.c_str());
            widest = std::max(widest, text_width(tick.label));
        }
        ImGui::Dummy({dp(16) + widest, height + dp(18)});
    }
    if (!legend->contour_interval.empty()) {
        text("Contours", kDimText);
        text(legend->contour_interval);
    }
    ImGui::PopStyleVar(2);
}

} // namespace relievo::ui
