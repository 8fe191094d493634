#include "ui/panels.hpp"

#include <algorithm>

namespace relievo::ui {
namespace {

void draw_error(const Context& context, const Area& view) {
    const Pane pane("##error", view, {0.5F, 0}, ImGuiWindowFlags_None);
    const float radius = dp(9);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 centre(corner.x + radius, corner.y + (ImGui::GetFrameHeight() / 2));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, radius, kAlert);
    list.AddText({centre.x - (text_width("!") / 2), centre.y - (ImGui::GetFontSize() / 2)}, kPanel, "!");
    ImGui::Dummy({2 * radius, 0});

    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(std::clamp(view.size.x - dp(300), dp(180), dp(560)));
    text(context.status.error);
    ImGui::PopTextWrapPos();
    ImGui::SameLine(0, dp(14));
    if (ImGui::Button("Dismiss")) {
        context.actions.emplace_back(Command::DismissMessage);
    }
}

void draw_progress(const Loading& loading, Actions& actions, const Area& view) {
    const Pane pane("##loading", view, {0.5F, 1}, ImGuiWindowFlags_None);
    const float width = dp(260);
    ImGui::BeginGroup();
    text(shortened("Opening " + loading.name, width));
    ImGui::ProgressBar(static_cast<float>(loading.progress), {width, dp(5)}, "");
    ImGui::EndGroup();
    ImGui::SameLine(0, dp(14));
    if (ImGui::Button("Cancel")) {
        actions.emplace_back(Command::CancelLoading);
    }
}

} // namespace

void draw_notices(const Context& context, const Area& view) {
    if (!context.status.error.empty()) {
        draw_error(context, view);
    }
    if (context.status.loading) {
        draw_progress(*context.status.loading, context.actions, view);
    }
}

} // namespace relievo::ui
