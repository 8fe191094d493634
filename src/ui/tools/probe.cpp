#include "ui/tools/tool_card.hpp"

namespace relievo::ui {
namespace {

void draw_pin(const ToolCard& card, std::size_t index, const ProbeResult& reading) {
    heading(tr("PIN {}", index + 1));
    ProbeTool& tool = card.scene.tools;
    ImGui::PushID(static_cast<int>(index));
    if (const auto name =
            text_field(N_("Name"), tool.pin_names.contains(index) ? tool.pin_name(index) : "", tr("None"));
        name && index < tool.pins.size()) {
        tool.pin_names[index] = *name;
        std::erase_if(tool.pin_names, [](const auto& named) { return named.second.empty(); });
    }
    ImGui::PopID();
    const auto rows = [&](const UnitFormatter& formatter) {
        return report_rows(reading, card.metric.dem().georeference, formatter);
    };
    draw_rows(rows(card.formatter()));
    const float third = split_width(3);
    copy_button(card, rows, true, third);
    ImGui::SameLine();
    if (button(N_("Fly To"), {third, 0})) {
        card.actions.emplace_back(FlyTo{reading.map});
    }
    ImGui::SameLine();
    command_button(card, Command::RemovePoint, N_("Remove"), third, tr("Remove this pin (Delete)."));
}

} // namespace

void draw_tool(const ToolCard& card, const Task<ProbeTool>& task) {
    draw_units(card);
    if (const auto map = draw_point_field(card, tr("Go to coordinates…"))) {
        card.actions.emplace_back(FlyTo{*map});
    }
    if (const auto& readings = task.under_cursor().value) {
        ReportRows rows = report_rows(readings->front(), card.metric.dem().georeference, card.formatter());
        for (auto& [label, value] : rows) {
            value = card.model.hovered ? value : "–";
        }
        draw_rows(rows);
    }
    const auto& pins = task.result().value;
    if (pins && !pins->empty()) {
        const std::size_t index = std::min(
            card.panel.selected.value_or(PointHandle{.index = pins->size()}).index, pins->size() - 1);
        draw_pin(card, index, (*pins)[index]);
        save_button(card, task, N_("Save Marks…"), split_width(1),
                    tr("The pins, observers and paths, as GeoJSON or GPX."));
    }
    caution(task.state().error.empty() ? task.under_cursor().error : task.state().error);
}

} // namespace relievo::ui
