#include "ui/tools/tool_card.hpp"

namespace relievo::ui {

void draw_tool(const ToolCard& card, const Task<FloodTool>& task) {
    draw_units(card);
    draw_water_level(card, card.sliders, "Level");
    auto& from = card.scene.tools.flood_from;
    if (!from) {
        caption("All ground below the level. Click the terrain to flood only what connects to that point.");
    } else if (button("Flood All Ground Below", {split_width(1), 0})) {
        from.reset();
    }
    const auto& flooded = task.result().value;
    if (flooded) {
        draw_rows(report_rows(*flooded, card.formatter()));
        caution(from && flooded->area == 0 ? "The point is above the water." : "");
    }
    draw_state(card, task.state(), flooded ? &flooded->wet : nullptr);
}

} // namespace relievo::ui
