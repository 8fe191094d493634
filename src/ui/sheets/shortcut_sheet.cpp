#include "ui/commands.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {
namespace {

void row(std::string_view keys, std::string_view effect, float keys_width = 172) {
    const float left = ImGui::GetCursorPosX();
    text(keys, kAccent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + dp(keys_width));
    text(effect);
}

void draw_camera_column(const ViewModel& model) {
    caption("MOUSE AND TRACKPAD");
    row("Drag", "Orbit the point");
    row("Middle- or Shift+drag", "Pan");
    row("Right- or Ctrl+drag", "Look around");
    row("Scroll", "Zoom to the cursor");
    row("Double-click", "Fly to the point");
    row("Ctrl+click a slider", "Type a value");
    ImGui::Dummy({0, dp(4)});
    caption("KEYBOARD");
    row(model.fly_keys, "Fly");
    row(model.climb_keys, "Down, up");
    row("Shift", "Faster");
    row("Arrows", "Look around");
    row("Ctrl+arrows", "Orbit");
    row("+  -", "Zoom");
}

/// Those with Ctrl, or those without.
void draw_command_column(const char* name, bool control) {
    caption(name);
    const auto add = [&](std::string_view shortcut, const char* label) {
        if (!shortcut.empty() && shortcut.starts_with("Ctrl") == control) {
            row(shortcut, label, control ? 100 : 58);
        }
    };
    for (const ToolInfo& tool : ToolInputs::kInfos) {
        add(tool.shortcut, tool.name);
    }
    for (const CommandInfo& info : kCommands) {
        add(info.shortcut, info.label);
    }
}

} // namespace

void draw_shortcut_sheet(const ViewModel& model, bool& open) {
    if (!begin_sheet("##shortcuts", open)) {
        return;
    }
    title("Shortcuts");
    ImGui::Dummy({0, dp(2)});
    ImGui::BeginGroup();
    draw_camera_column(model);
    ImGui::EndGroup();
    for (const bool control : {true, false}) {
        if (control || ImGui::GetIO().DisplaySize.x > dp(880)) {
            ImGui::SameLine(0, dp(32));
        }
        ImGui::BeginGroup();
        draw_command_column(control ? "FILES AND EDITING" : "TOOLS AND VIEW", control);
        ImGui::EndGroup();
    }

    ImGui::Dummy({0, dp(4)});
    caption("Tab takes the keyboard to the side panel: arrows move and adjust, Space presses, Enter types a "
            "value, and Esc returns to the terrain.");
    ImGui::Dummy({0, dp(2)});
    if (button("Close", {dp(90), 0})) {
        open = false;
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
