#include "ui/tools/tool_card.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void draw_go_to(const ToolCard& card, const Probe* probe) {
    ToolPanel& panel = card.panel;
    ImGui::SetNextItemWidth(dp(ToolCard::kWidth));
    if (ImGui::InputTextWithHint("##go to", "Go to coordinates…", panel.typed.data(), panel.typed.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
        probe != nullptr) {
        try {
            const MapPoint map = probe->find(panel.typed.data());
            panel.selected = add_point(card.scene.tools, tool_of<ProbeTool>(), map);
            panel.error.clear();
            card.actions.emplace_back(FlyTo{map});
        } catch (const Error& error) {
            panel.error = error.what();
        }
    }
    tooltip("X and Y, or latitude and longitude such as\n46.85 N, 121.76 W or 46°51′N 121°46′W.");
    caution(panel.error);
}

void draw_pin(const ToolCard& card, std::size_t index, const ProbeResult& reading) {
    heading(fmt::format("PIN {}", index + 1));
    const ReportRows rows = report_rows(reading, card.metric.dem().georeference, card.formatter());
    draw_rows(rows);
    const float third = split_width(3);
    if (button("Copy", {third, 0})) {
        std::string lines;
        std::ranges::for_each(
            rows, [&](const auto& row) { lines += fmt::format("{}\t{}\n", row.first, row.second); });
        card.actions.emplace_back(Copy{lines, fmt::format("the values of pin {}", index + 1)});
    }
    ImGui::SameLine();
    if (button("Fly To", {third, 0})) {
        card.actions.emplace_back(FlyTo{reading.map});
    }
    ImGui::SameLine();
    command_button(card, Command::RemovePoint, "Remove", third, "Remove this pin (Delete).");
}

} // namespace

void draw_tool(const ToolCard& card, const Task<ProbeTool>& task) {
    draw_units(card);
    draw_go_to(card, task.probe());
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
    }
    caution(task.state().error.empty() ? task.under_cursor().error : task.state().error);
}

} // namespace relievo::ui
