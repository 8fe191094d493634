#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace relievo::ui {

void WidgetMap::add(std::string_view name, ImVec2 low, ImVec2 high) {
    text_ += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", low.x, low.y, high.x, high.y, name);
}

bool WidgetMap::collides() {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 before_low = std::exchange(last_low_, low);
    const ImVec2 before_high = std::exchange(last_high_, high);
    const bool follows =
        std::exchange(last_window_, ImGui::GetWindowDrawList()) == ImGui::GetWindowDrawList() &&
        low.x > before_low.x && std::abs(low.y - before_low.y) < ImGui::GetFontSize() / 2;
    const float edge =
        std::min(ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), ImGui::GetIO().DisplaySize.x);
    // The highlight of a row reaches half way to the next item.
    return high.x > edge + (ImGui::GetStyle().ItemSpacing.x / 2) ||
           (follows && low.x < before_high.x - 1 && high.x > before_high.x);
}

void note_cut_off(std::string_view words) {
    name_rect(fmt::format("cut off: {}", words.substr(0, words.find('\n'))), ImGui::GetItemRectMin(),
              ImGui::GetItemRectMax());
}

void check_item(std::string_view words) {
    if (auto* map = static_cast<WidgetMap*>(ImGui::GetIO().UserData);
        map != nullptr && ImGui::IsItemVisible() && map->collides()) {
        note_cut_off(words);
    }
}

void name_rect(std::string_view name, ImVec2 low, ImVec2 high) {
    if (auto* map = static_cast<WidgetMap*>(ImGui::GetIO().UserData)) {
        map->add(name, low, high);
    }
}

void name_item(std::string_view label) {
    check_item(label);
    if (ImGui::IsItemVisible()) {
        const std::size_t hashes = label.rfind("##");
        name_rect(label.substr(hashes == std::string_view::npos ? 0 : hashes + 2), ImGui::GetItemRectMin(),
                  ImGui::GetItemRectMax());
    }
}

} // namespace relievo::ui
