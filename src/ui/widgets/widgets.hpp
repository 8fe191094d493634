#pragma once

#include "core/image.hpp"
#include "core/translation.hpp"
#include "scene/named.hpp"
#include "ui/widgets/text.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace relievo::ui {

// A label or a name that is a `const char*` is in English, and is translated here. So IDs, and the names in
// the WidgetMap, are the same in every language.

bool button(const char* label, ImVec2 size = {});
/// It takes up to `width`, or else the rest of the line.
bool checkbox(const char* label, bool* on, float width = 0);
bool selectable(const char* label, bool selected = false);

/// A section's name and a rule.
void heading(std::string_view words);
/// A heading that a click folds and unfolds. Returns whether its section shows.
[[nodiscard]] bool folding_heading(const char* name, bool& folded);
/// The row that opens and closes a group. True if it is clicked.
[[nodiscard]] bool group_header(const char* name, bool open);
/// The same for groups of which one is open at a time. Returns whether this one is.
[[nodiscard]] bool open_group(const char* name, std::string_view& open);

/// A dim label, leaving the rest of the line to the next item.
void label_before(std::string_view words);
/// Dear ImGui's InputText(), with a hint that shows while it is empty.
bool input_field(const char* id, std::string_view hint, std::span<char> buffer, ImGuiInputTextFlags flags);
/// With a label before it. Returns the text if it has just been edited.
[[nodiscard]] std::optional<std::string> text_field(const char* label, const std::string& current,
                                                    const std::string& hint);
/// Begins a drop-down list that shows `current`. If it returns true, end it with EndCombo().
[[nodiscard]] bool begin_choice(const char* id, const std::string& current, ImU32 colour = kText);
/// A drop-down list with a label before it. `decorate` may paint on each of its rows.
template <class Value, std::size_t Count>
void choose(const char* label, Value& value, const std::array<Named<Value>, Count>& names,
            const std::function<void(std::type_identity_t<Value>)>& decorate = {}) {
    label_before(tr(label));
    if (!begin_choice(label, tr(std::ranges::find(names, value, &Named<Value>::value)->label))) {
        return;
    }
    for (const Named<Value>& named : names) {
        value = selectable(named.label, named.value == value) ? named.value : value;
        if (decorate) {
            decorate(named.value);
        }
    }
    ImGui::EndCombo();
}
/// A checkbox, leaving the rest of the line to the slider that it turns on.
[[nodiscard]] bool switch_before_slider(const char* id, bool on, std::string_view help);
/// A button that stays lit while `on`.
[[nodiscard]] bool toggle_button(const char* label, bool on, float width);
/// A row to choose in a list or a menu.
[[nodiscard]] bool text_row(const void* id, std::string_view words);
/// For the last item.
void tooltip(std::string_view words);

[[nodiscard]] inline ImU32 packed(Rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

/// The width of each of `count` items that share the rest of the line.
[[nodiscard]] float split_width(int count);

/// A rectangle in window coordinates.
struct ScreenRect {
    ImVec2 origin;
    ImVec2 size;

    /// The point at fractions of its width and height, moved `inset` towards its middle.
    [[nodiscard]] ImVec2 point(ImVec2 at, float inset) const {
        return {origin.x + inset + (at.x * (size.x - (2 * inset))),
                origin.y + inset + (at.y * (size.y - (2 * inset)))};
    }
};

/// An undecorated window, open while this lives.
class Pane {
public:
    /// Square-cornered, and filling `area`.
    Pane(const char* id, const ScreenRect& area, ImGuiWindowFlags flags);
    /// A card that fits its content, floating at `anchor` (fractions) of `area`.
    Pane(const char* id, const ScreenRect& area, ImVec2 anchor, ImGuiWindowFlags flags);
    ~Pane() { ImGui::End(); }
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
};

/// Begins a centred sheet that holds the keyboard while `open`. If it returns true, end it with EndPopup().
[[nodiscard]] bool begin_sheet(const char* id, bool& open);

} // namespace relievo::ui
