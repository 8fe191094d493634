#include "ui/tools/tool_card.hpp"

namespace relievo::ui {
namespace {

void draw_track_choice(const ToolCard& card) {
    const auto overlays = card.model.tools->overlays().placed();
    if (std::ranges::all_of(overlays, [](const auto& overlay) { return overlay->tracks.empty(); })) {
        return;
    }
    ImGui::SetNextItemWidth(dp(ToolCard::kWidth));
    if (const Overlay::Track* track = choose_track("Follow a track…", overlays)) {
        card.scene.tools.path = track->points;
    }
}

} // namespace

void draw_tool(const ToolCard& card, const Task<MeasureTool>& task) {
    draw_units(card);
    draw_track_choice(card);
    const float half = split_width(2);
    save_button(card, task, "Save CSV…", half, "Distances and elevations, at every cell.");
    ImGui::SameLine();
    ImGui::BeginDisabled(card.scene.tools.path.empty());
    if (button("Clear", {half, 0})) {
        card.scene.tools.path.clear();
    }
    ImGui::EndDisabled();
    if (const auto& profile = task.result().value) {
        draw_rows(report_rows(*profile, card.formatter()));
        draw_profile_chart(card, *profile);
    } else {
        caption("Click two points or more on the terrain.");
    }
    draw_state(card, task.state());
}

} // namespace relievo::ui
