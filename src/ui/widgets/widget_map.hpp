#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

namespace relievo::ui {

/// Where the named widgets of one frame lie, so that tests and scripts can find them by name. While one
/// lives, the current Dear ImGui context records into it.
class WidgetMap {
public:
    WidgetMap() { ImGui::GetIO().UserData = this; }
    ~WidgetMap() { ImGui::GetIO().UserData = nullptr; }
    WidgetMap(const WidgetMap&) = delete;
    WidgetMap& operator=(const WidgetMap&) = delete;

    void add(std::string_view name, ImVec2 low, ImVec2 high);

    /// Of the last item. Whether it runs out of its window, or into the item before it.
    [[nodiscard]] bool collides();

    /// A line for each, in the order drawn: left, top, right, bottom and name, separated by spaces.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    const ImDrawList* last_window_ = nullptr;
    ImVec2 last_low_;
    ImVec2 last_high_;
};

/// Names a rectangle in window coordinates. It does nothing unless a WidgetMap is recording.
void name_rect(std::string_view name, ImVec2 low, ImVec2 high);

/// Names the last item, if it is visible. Of a Dear ImGui label, only what follows the last "##" counts.
void name_item(std::string_view label);

/// Names the last item "cut off: WORDS" in the map.
void note_cut_off(std::string_view words);
/// Does so if it collides.
void check_item(std::string_view words);

} // namespace relievo::ui
