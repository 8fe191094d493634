#include "ui/tools/tool_card.hpp"

namespace relievo::ui {

void draw_tool(const ToolCard& card, const Task<FloodTool>& task) {
    draw_units(card);
    draw_water_level(card, card.sliders, N_("Level"));
    auto& from = card.scene.tools.flood_from;
    if (!from) {
        caption(
            tr("All ground below the level. Click the terrain to flood only what connects to that point."));
    } else if (button(N_("Flood All Ground Below"), {split_width(1), 0})) {
        from.reset();
    }
    draw_point_field(card, tr("Flood from coordinates…"));
    const auto& flooded = task.result().value;
    const float half = split_width(2);
    save_button(card, task, N_("Save Map…"), half, tr("A GeoTIFF of the depths, or polygons."));
    ImGui::SameLine();
    copy_button(
        card, [&](const UnitFormatter& formatter) { return report_rows(*flooded, formatter); },
        flooded != nullptr, half);
    if (flooded) {
        draw_rows(report_rows(*flooded, card.formatter()));
        caution(from && flooded->area == 0 ? tr("The point is above the water.") : "");
    }
    draw_state(card, task.state(), flooded ? &flooded->wet : nullptr);
}

} // namespace relievo::ui
