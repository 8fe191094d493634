#include "platform/paths.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {

void draw_path_prompt(PathPrompt& prompt, Actions& actions) {
    if (!begin_sheet("##path", prompt.open)) {
        return;
    }
    title("Open Path");
    ImGui::Dummy({0, dp(2)});
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(dp(520));
    bool confirmed = ImGui::InputTextWithHint(
        "##text", "Type or paste the path of a file or a folder, or a URL", prompt.text.data(),
        prompt.text.size(), ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

    const auto choice = [&](const char* label, FileRole role) {
        prompt.role = ImGui::RadioButton(label, prompt.role == role) ? role : prompt.role;
        ImGui::SameLine(0, dp(16));
    };
    ImGui::AlignTextToFramePadding();
    text("Open as", kDimText);
    ImGui::SameLine(0, dp(16));
    choice("Whichever it looks like", FileRole::ByContent);
    choice("DEM", FileRole::Dem);
    choice("Texture", FileRole::Texture);
    choice("Layer", FileRole::Layer);
    ImGui::NewLine();

    ImGui::Dummy({0, dp(2)});
    confirmed |= button("Open", {dp(90), 0});
    ImGui::SameLine();
    if (confirmed && prompt.text.front() != '\0') {
        actions.emplace_back(Open{{typed_path(prompt.text.data())}, prompt.role});
    }
    if (button("Cancel", {dp(90), 0}) || confirmed) {
        prompt.open = false;
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
