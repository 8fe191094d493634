#include "ui/panels.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace relievo::ui {
namespace {

void paint_rose(ImVec2 centre, float radius, double heading) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](double bearing, float fraction) {
        const auto angle = static_cast<float>(glm::radians(bearing - heading));
        return ImVec2(centre.x + (std::sin(angle) * radius * fraction),
                      centre.y - (std::cos(angle) * radius * fraction));
    };
    for (int bearing = 45; bearing < 360; bearing += 45) {
        list.AddLine(at(bearing, bearing % 90 == 0 ? 0.68F : 0.78F), at(bearing, 0.86F), kDimText, dp(1));
    }
    list.AddTriangleFilled(at(0, 0.46F), at(90, 0.17F), at(270, 0.17F), kAlert);
    list.AddTriangleFilled(at(180, 0.46F), at(270, 0.17F), at(90, 0.17F), kText);

    const UseFont bold(Font::Heading);
    const ImVec2 letter = at(0, 0.72F);
    list.AddText({letter.x - (text_width("N") / 2), letter.y - (ImGui::GetFontSize() / 2)}, kText, "N");
}

} // namespace

void draw_compass(const Context& context, const ScreenRect& view) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    const Pane pane("##compass", view, {1, 0}, ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();

    const float diameter = dp(64);
    const auto button = [&](const char* label, float height, Command command, std::string_view help) {
        ImGui::PushStyleColor(ImGuiCol_Button, (kPanel & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 215));
        ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, height / 2);
        if (ui::button(label, {diameter, height})) {
            context.actions.emplace_back(command);
        }
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
        tooltip(help);
    };
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    button("##north", diameter, Command::FaceNorth, tr("Face north (N)."));
    paint_rose({corner.x + (diameter / 2), corner.y + (diameter / 2)}, diameter / 2,
               context.model.view.camera.heading - context.model.terrain->dem->north());

    const UseFont small(Font::Small);
    button(N_("Home"), dp(24), Command::HomeView, tr("See the whole terrain (H)."));
    button(N_("Top"), dp(24), Command::TopView, tr("Look straight down, like a map (T)."));
}

} // namespace relievo::ui
