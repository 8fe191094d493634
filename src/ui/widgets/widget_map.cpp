#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

namespace relievo::ui {

void WidgetMap::add(std::string_view name, ImVec2 low, ImVec2 high) {
    text_ += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", low.x, low.y, high.x, high.y, name);
}

void name_rect(std::string_view name, ImVec2 low, ImVec2 high) {
    if (auto* map = static_cast<WidgetMap*>(ImGui::GetIO().UserData)) {
        map->add(name, low, high);
    }
}

void name_item(std::string_view label) {
    if (ImGui::IsItemVisible()) {
        const std::size_t hashes = label.rfind("##");
        name_rect(label.substr(hashes == std::string_view::npos ? 0 : hashes + 2), ImGui::GetItemRectMin(),
                  ImGui::GetItemRectMax());
    }
}

} // namespace relievo::ui
