#include "ui/commands.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {
namespace {

void row(std::string_view keys, std::string_view effect, float keys_width = 136) {
    const float left = ImGui::GetCursorPosX();
    text(keys, kAccent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + dp(keys_width));
    text(effect);
}

void draw_camera_column(const ViewModel& model) {
    caption("CAMERA");
    row("Drag", "Orbit the point");
    row("Middle- or Shift+drag", "Pan");
    row("Right- or Ctrl+drag", "Look around");
    row("Scroll", "Zoom to the cursor");
    row("Double-click", "Fly to the point");
    row("Right-click", "Stand there");
    row("Double-click a slider", "Type a value");
    row(model.fly_keys, "Fly");
    row(model.climb_keys, "Down, up");
    row("Shift", "Faster");
    row("Arrows", "Look around");
    row("Ctrl+arrows", "Orbit");
    row("+  -", "Zoom");
    row("Gamepad sticks", "Fly, look around");
    row("Its triggers, A, Y", "Climb, walk, home");
}

/// Those with Ctrl, or those without.
void draw_command_column(const char* name, bool control) {
    caption(name);
    const auto add = [&](std::string_view shortcut, const char* label) {
        if (!shortcut.empty() && shortcut.starts_with("Ctrl") == control) {
            row(shortcut, label, control ? 84 : 46);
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
    ImGui::SameLine(dp(520));
    if (button("Close", {dp(70), 0})) {
        open = false;
    }
    {
        // Set small and close, to fit the smallest window.
        const UseFont small(Font::Small);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                            {0, ImGui::GetIO().DisplaySize.y < dp(560) ? 0 : dp(6)});
        ImGui::BeginGroup();
        draw_camera_column(model);
        ImGui::EndGroup();
        ImGui::SameLine(0, dp(18));
        ImGui::BeginGroup();
        draw_command_column("FILES AND EDITING", true);
        row("Tab", "Keyboard to panel", 84);
        row("Arrows", "Move, adjust", 84);
        row("Space, Enter", "Press, type a value", 84);
        row("Esc", "Close, go back", 84);
        ImGui::EndGroup();
        ImGui::SameLine(0, dp(18));
        ImGui::BeginGroup();
        draw_command_column("TOOLS AND VIEW", false);
        ImGui::EndGroup();
        ImGui::PopStyleVar();
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
