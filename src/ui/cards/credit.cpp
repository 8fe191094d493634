#include "ui/panels.hpp"

namespace relievo::ui {

float draw_credit(const Context& context, const ScreenRect& view) {
    const std::string credit = context.model.terrain->credit(context.scene.layers);
    if (credit.empty()) {
        return 0;
    }
    const UseFont small(Font::Small);
    const ImVec2 padding(dp(8), dp(3));
    const float room = std::max(view.size.x - (2 * padding.x), 1.0F);
    // A small window has it whole only in the tooltip.
    const std::string shown = shortened(credit, 1.8F * room);
    const float height = ImGui::CalcTextSize(shown.c_str(), nullptr, false, room).y + (2 * padding.y);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::SetNextWindowBgAlpha(0.8F);
    const Pane pane("##credit",
                    {{view.origin.x, view.origin.y + view.size.y - height},
                     {std::min(view.size.x, text_width(shown) + (2 * padding.x) + 1), height}},
                    ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    paragraph(shown, kText);
    if (shown != credit) {
        tooltip(credit);
    }
    return height;
}

} // namespace relievo::ui
