#include "ui/widgets/imgui_compat.hpp"

#include <imgui_internal.h>

namespace relievo::ui {
namespace {

bool highlight_shown() {
#if IMGUI_VERSION_NUM >= 19140
    return GImGui->NavCursorVisible;
#else
    return !GImGui->NavDisableHighlight;
#endif
}

} // namespace

bool key_pressed(ImGuiKey key, bool repeats) {
#if RELIEVO_IMGUI_EVENTS
    return ImGui::IsKeyPressed(key, repeats);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeats);
#endif
}

bool has_keyboard_highlight() {
    const bool navigating = (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0;
    return navigating && highlight_shown() && ImGui::IsItemFocused();
}

void highlight_first_item() {
    ImGui::SetWindowFocus();
    ImGui::NavInitWindow(ImGui::GetCurrentWindow(), true);
#if IMGUI_VERSION_NUM >= 19140
    ImGui::SetNavCursorVisible(true);
#else
    GImGui->NavDisableHighlight = false;
#endif
}

void keep_highlight() {
    ImGui::NavMoveRequestCancel();
}

bool hovered_for_tooltip() {
    constexpr float kDelaySeconds = 0.5F;
    const bool has_id = GImGui->HoveredId != 0;
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive() &&
           (!has_id || GImGui->HoveredIdNotActiveTimer > kDelaySeconds);
}

bool anything_to_escape() {
    return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool menu_is_open() {
    const auto& popups = GImGui->OpenPopupStack;
    return !popups.empty() && popups.back().Window != nullptr &&
           (popups.back().Window->Flags & ImGuiWindowFlags_Modal) == 0;
}

void close_menu() {
    ImGui::ClosePopupToLevel(GImGui->OpenPopupStack.Size - 1, true);
}

int popup_depth() {
    return GImGui->OpenPopupStack.Size;
}

void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

} // namespace relievo::ui
