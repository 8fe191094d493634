#include "scene/camera.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/widget_map.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace relievo::ui {

void draw_sun_dial(Look& look, double heading, float diameter) {
    const glm::vec2 centre =
        glm::vec2(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y) + diameter / 2;
    const float reach = (diameter / 2) - dp(7);
    ImGui::InvisibleButton("##sun", {diameter, diameter});
    name_item("sun dial");
    tooltip(tr("Drag the sun: overhead in the middle, and on the horizon at the rim. The dial turns with the "
               "view."));
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const glm::vec2 offset = glm::vec2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - centre;
        look.sun_azimuth = std::fmod(std::round(bearing_of({offset.x, offset.y}) + heading) + 720, 360);
        look.sun_altitude = std::clamp<double>(std::round(90 * (1 - (glm::length(offset) / reach))), 1, 90);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](double azimuth, double altitude) {
        const double angle = glm::radians(azimuth - heading);
        const glm::vec2 place = centre + glm::vec2(std::sin(angle), -std::cos(angle)) * reach *
                                             static_cast<float>(1 - (altitude / 90));
        return ImVec2(place.x, place.y);
    };
    const ImU32 line = ImGui::GetColorU32(ImGuiCol_ButtonHovered);
    list.AddCircleFilled(
        at(0, 90), diameter / 2,
        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), 48);
    for (const float fraction : {1.0F / 3, 2.0F / 3}) {
        list.AddCircle(at(0, 90), reach * fraction, line, 40, dp(1));
    }
    const UseFont small(Font::Heading);
    for (const auto& [letter, azimuth] : {std::pair("N", 0), {"E", 90}, {"S", 180}, {"W", 270}}) {
        const ImVec2 place = at(azimuth, 3);
        list.AddText({place.x - (text_width(letter) / 2), place.y - (ImGui::GetFontSize() / 2)}, kDimText,
                     letter);
    }
    const ImVec2 sun = at(look.sun_azimuth, std::max(look.sun_altitude, 0.0));
    list.AddLine(at(0, 90), sun, kDimText, dp(1));
    list.AddCircleFilled(sun, dp(9), (kCaution & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 60));
    list.AddCircleFilled(sun, dp(6), kCaution);
}

} // namespace relievo::ui
