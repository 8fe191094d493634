#include "ui/panels.hpp"

namespace relievo::ui {

void draw_ground_menu(const Context& context, GroundMenu& menu) {
    if (std::exchange(menu.opening, false)) {
        ImGui::OpenPopup("##ground");
    }
    if (!ImGui::BeginPopup("##ground")) {
        return;
    }
    if (selectable(N_("Stand Here"))) {
        context.actions.emplace_back(StandAt{.map = menu.map});
    }
    if (selectable(N_("Fly Closer"))) {
        context.actions.emplace_back(FlyTo{menu.map});
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
