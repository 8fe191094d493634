#include "platform/paths.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {

void draw_path_prompt(PathPrompt& prompt, Actions& actions) {
    if (!begin_sheet("##path", prompt.open)) {
        return;
    }
    title(tr("Open Path"));
    ImGui::Dummy({0, dp(2)});
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(dp(520));
    bool confirmed =
        input_field("##text", tr("Type or paste the path of a file or a folder, or a URL"), prompt.text,
                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

    const auto choice = [&](const char* label, FileRole role) {
        prompt.role = ImGui::RadioButton(tr(label), prompt.role == role) ? role : prompt.role;
        ImGui::SameLine(0, dp(16));
    };
    ImGui::AlignTextToFramePadding();
    text(tr("Open as"), kDimText);
    ImGui::SameLine(0, dp(16));
    choice(N_("Whichever it looks like"), FileRole::ByContent);
    choice("DEM", FileRole::Dem);
    choice(N_("Texture"), FileRole::Texture);
    choice(N_("Layer"), FileRole::Layer);
    ImGui::NewLine();

    ImGui::Dummy({0, dp(2)});
    confirmed |= button(N_("Open"), {dp(90), 0});
    ImGui::SameLine();
    if (confirmed && prompt.text.front() != '\0') {
        actions.emplace_back(Open{{typed_path(prompt.text.data())}, prompt.role});
    }
    if (button(N_("Cancel"), {dp(90), 0}) || confirmed) {
        prompt.open = false;
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
