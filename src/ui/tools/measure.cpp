#include "ui/tools/tool_card.hpp"

namespace relievo::ui {
namespace {

void draw_track_choice(const ToolCard& card) {
    const auto overlays = card.model.tools->overlays().placed();
    if (std::ranges::all_of(overlays, [](const auto& overlay) { return overlay->tracks.empty(); })) {
        return;
    }
    ImGui::SetNextItemWidth(dp(ToolCard::kWidth));
    if (const Overlay::Track* track = choose_track(tr("Follow a track…"), overlays)) {
        card.scene.tools.path = track->points;
    }
}

} // namespace

void draw_tool(const ToolCard& card, const Task<MeasureTool>& task) {
    draw_units(card);
    constexpr std::size_t kLegsShown = 6;
    const auto& profile = task.result().value;
    draw_point_field(card, tr("Add a point at coordinates…"));
    draw_track_choice(card);
    const float small = dp(56);
    save_button(card, task, N_("Save CSV…"), split_width(1) - (2 * (small + ImGui::GetStyle().ItemSpacing.x)),
                tr("Distances and elevations, at every cell."));
    ImGui::SameLine();
    const auto rows = [&](const UnitFormatter& formatter) {
        ReportRows all = report_rows(*profile, formatter);
        std::ranges::move(
            leg_rows(profile->route, formatter, formatter.is_precise() ? kMaxRoutePoints : kLegsShown),
            std::back_inserter(all));
        return all;
    };
    copy_button(card, rows, profile != nullptr, small);
    ImGui::SameLine();
    ImGui::BeginDisabled(card.scene.tools.path.empty());
    if (button(N_("Clear"), {small, 0})) {
        card.scene.tools.path.clear();
    }
    ImGui::EndDisabled();
    if (profile) {
        draw_rows(rows(card.formatter()));
        if (profile->route.legs.size() > kLegsShown) {
            caption(tr("Copy gives all {} legs.", with_thousands(std::ssize(profile->route.legs))));
        }
        draw_profile_chart(card, *profile);
    } else {
        caption(tr("Click two points or more on the terrain."));
    }
    draw_state(card, task.state());
}

} // namespace relievo::ui
