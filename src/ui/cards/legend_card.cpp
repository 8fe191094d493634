#include "layers/legend.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/widget_map.hpp"

#include <cmath>

namespace relievo::ui {

namespace {

void draw_scale(const Legend::Scale& scale) {
    ImGui::BeginGroup();
    text(scale.title);
    text(scale.unit, kDimText);
    const float height = dp(150);
    const ImVec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + dp(10));
    const auto y_of = [&](double fraction) {
        return std::round(corner.y + (height * static_cast<float>(1 - fraction)));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto count = static_cast<double>(scale.colours.size());
    for (int i = 0; i < std::ssize(scale.colours); ++i) {
        list.AddRectFilled({corner.x, y_of((i + 1) / count)}, {corner.x + dp(10), y_of(i / count)},
                           packed(scale.colours[i]));
    }
    float widest = 0;
    for (const Legend::Scale::Tick& tick : scale.ticks) {
        list.AddLine({corner.x + dp(10), y_of(tick.fraction)}, {corner.x + dp(13), y_of(tick.fraction)},
                     kDimText);
        list.AddText({corner.x + dp(16), y_of(tick.fraction) - (ImGui::GetFontSize() / 2)}, kText,
                     tick.label.c_str());
        widest = std::max(widest, text_width(tick.label));
    }
    ImGui::Dummy({dp(16) + widest, height + dp(18)});
    ImGui::EndGroup();
}

void draw_swatch(const Legend::Swatch& swatch) {
    if (swatch.heading) {
        text(shortened(swatch.label, dp(166)), kDimText);
        return;
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + dp(2)},
                                              {corner.x + dp(10), corner.y + dp(12)}, packed(swatch.colour));
    ImGui::Dummy({dp(16), dp(16)});
    ImGui::SameLine();
    text(shortened(swatch.label, dp(150)));
}

float height_of(const Legend& legend) {
    return dp((legend.scales.empty() ? 0.0F : 200.0F) + (17 * static_cast<float>(legend.swatches.size())) +
              (legend.contour_interval.empty() ? 0.0F : 30.0F));
}

float width_of(const Legend& legend) {
    const UseFont small(Font::Small);
    float width = 0;
    for (const Legend::Scale& scale : legend.scales) {
        width += std::max(text_width(scale.title), dp(62)) + (width > 0 ? dp(10) : 0);
    }
    for (const Legend::Swatch& swatch : legend.swatches) {
        width = std::max(width, dp(16) + std::min(text_width(swatch.label), dp(150)));
    }
    return legend.empty() ? 0 : std::max(width, dp(62)) + dp(18);
}

} // namespace

float legend_width(const Context& context) {
    return width_of(legend_of(*context.model.terrain, context.scene, context.model.annotations));
}

float draw_legend_card(const Context& context, const ScreenRect& view) {
    const Legend legend = legend_of(*context.model.terrain, context.scene, context.model.annotations);
    if (legend.empty() || view.size.y < height_of(legend) + dp(210)) { // It would cover the compass.
        return 0;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(9), dp(9)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, dp(1)});
    const Pane pane("##legend", view, {1, 1}, ImGuiWindowFlags_NoInputs);
    name_rect("legend", ImGui::GetWindowPos(),
              ScreenRect{ImGui::GetWindowPos(), ImGui::GetWindowSize()}.point({1, 1}, 0));
    const UseFont small(Font::Small);
    for (const Legend::Scale& scale : legend.scales) {
        if (&scale != &legend.scales.front()) {
            ImGui::SameLine(0, dp(10));
        }
        draw_scale(scale);
    }
    for (const Legend::Swatch& swatch : legend.swatches) {
        draw_swatch(swatch);
        if (swatch.ends_group && &swatch != &legend.swatches.back()) {
            ImGui::Dummy({0, dp(5)});
        }
    }
    if (!legend.contour_interval.empty()) {
        text(tr("Contours"), kDimText);
        text(legend.contour_interval);
    }
    ImGui::PopStyleVar(2);
    return width_of(legend) + dp(10);
}

} // namespace relievo::ui
