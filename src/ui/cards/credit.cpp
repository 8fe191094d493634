#include "ui/panels.hpp"

namespace relievo::ui {

void draw_credit(const Context& context, const ScreenRect& view) {
    const std::string credit = context.model.terrain->credit(context.scene.layers);
    if (credit.empty()) {
        return;
    }
    const UseFont small(Font::Small);
    const ImVec2 padding(dp(8), dp(3));
    const float room = std::max(view.size.x - legend_width(context) - dp(44), dp(120));
    const ImVec2 words = ImGui::CalcTextSize(credit.c_str(), nullptr, false, room);
    const ImVec2 size(words.x + (2 * padding.x), words.y + (2 * padding.y));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::SetNextWindowBgAlpha(0.8F);
    const Pane pane("##credit", {{view.origin.x, view.origin.y + view.size.y - size.y}, size},
                    ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    ImGui::PushTextWrapPos(padding.x + room);
    text(credit);
    ImGui::PopTextWrapPos();
}

} // namespace relievo::ui
