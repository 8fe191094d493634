#include "ui/commands.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {
namespace {

void row(std::string_view keys, std::string_view effect, float keys_width = 136) {
    const float left = ImGui::GetCursorPosX();
    fitted_text(keys, dp(keys_width - 2), kAccent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + dp(keys_width));
    fitted_text(effect, dp(ImGui::GetIO().DisplaySize.x < dp(860) ? 118 : 180));
}

void draw_camera_column(const ViewModel& model) {
    caption(tr("CAMERA"));
    row(tr("Drag"), tr("Orbit the point"));
    row(tr("Middle- or Shift+drag"), tr("Pan"));
    row(tr("Right- or Ctrl+drag"), tr("Look around"));
    row(tr("Scroll"), tr("Zoom to the cursor"));
    row(tr("Double-click"), tr("Fly to the point"));
    row(tr("Right-click"), tr("Stand there"));
    row(tr("Double-click a slider"), tr("Type a value"));
    row(model.fly_keys, tr("Fly"));
    row(model.climb_keys, tr("Down, up"));
    row("Shift", tr("Faster"));
    row(tr("Arrows"), tr("Look around"));
    row(tr("Ctrl+arrows"), tr("Orbit"));
    row("+  -", tr("Zoom"));
    row(tr("Gamepad sticks"), tr("Fly, look around"));
    row(tr("Its triggers, A, Y"), tr("Climb, walk, home"));
}

/// Those with Ctrl, or those without.
void draw_command_column(const char* name, bool control) {
    caption(name);
    const auto add = [&](std::string_view shortcut, const char* label) {
        if (!shortcut.empty() && shortcut.starts_with("Ctrl") == control) {
            row(shortcut, tr(label), control ? 84 : 46);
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
    title(tr("Shortcuts"));
    ImGui::SameLine(std::max(dp(520), ImGui::GetWindowContentRegionMax().x - dp(70)));
    if (button(N_("Close"), {dp(70), 0})) {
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
        draw_command_column(tr("FILES AND EDITING"), true);
        row("Tab", tr("Keyboard to panel"), 84);
        row(tr("Arrows"), tr("Move, adjust"), 84);
        row(tr("Space, Enter"), tr("Press, type a value"), 84);
        row("Esc", tr("Close, go back"), 84);
        ImGui::EndGroup();
        ImGui::SameLine(0, dp(18));
        ImGui::BeginGroup();
        draw_command_column(tr("TOOLS AND VIEW"), false);
        ImGui::EndGroup();
        ImGui::PopStyleVar();
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
