// All that differs between Dear ImGui 1.86 and later versions, or that needs its internal header.
#pragma once

#include <imgui.h>

#include <bit>
#include <cstdint>

namespace relievo::ui {

/// Whether the library takes input as events. If not, the application sets its state before each frame.
#define RELIEVO_IMGUI_EVENTS (IMGUI_VERSION_NUM >= 18700)

/// Whether it makes glyphs as it needs them.
#define RELIEVO_IMGUI_LOADS_GLYPHS (IMGUI_VERSION_NUM >= 19200)

/// Once for each press, or with `repeats` again and again while it is held.
[[nodiscard]] bool key_pressed(ImGuiKey key, bool repeats = false);

/// Whether the keyboard's highlight is on the last item.
[[nodiscard]] bool has_keyboard_highlight();

/// Puts the keyboard's highlight on the current window's first item.
void highlight_first_item();

/// Keeps this frame's arrow key from moving the highlight.
void keep_highlight();

/// Whether the mouse has rested on the last item for long enough to show a tooltip.
[[nodiscard]] bool hovered_for_tooltip();

/// Whether a menu, a popup or a text field is open, which Escape would close.
[[nodiscard]] bool anything_to_escape();

/// Whether the innermost popup is a menu or a list, and not a sheet.
[[nodiscard]] bool menu_is_open();
/// Closes that one, between frames.
void close_menu();
/// How many menus, lists and sheets are open, each inside the last.
[[nodiscard]] int popup_depth();

void push_font(ImFont* font);

/// The name of a GL texture, as the OpenGL back end takes it.
[[nodiscard]] inline ImTextureID texture_id(unsigned name) {
    return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}

} // namespace relievo::ui
