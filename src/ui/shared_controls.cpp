#include "ui/panels.hpp"

namespace relievo::ui {

void command_button(const Context& context, Command command, const char* label, float width,
                    std::string_view help) {
    ImGui::BeginDisabled(!available(command, context.model));
    if (button(label, {width, 0})) {
        context.actions.emplace_back(command);
    }
    ImGui::EndDisabled();
    tooltip(help);
}

void draw_dock_title(const Context& context, std::string_view name, Action close) {
    const float width = dp(64);
    ImGui::AlignTextToFramePadding();
    title(name);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width);
    if (button(N_("Close"), {width, 0})) {
        context.actions.push_back(std::move(close));
    }
}

void edit_fraction(Sliders& sliders, double& value, const char* label, std::string_view help, bool muted) {
    sliders.edit(
        {.label = label, .ends = kFractionLimits, .limits = kFractionLimits, .muted = muted, .help = help},
        value);
}

} // namespace relievo::ui
