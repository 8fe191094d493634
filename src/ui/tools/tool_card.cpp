#include "ui/tools/tool_card.hpp"
#include "ui/widgets/widget_map.hpp"

namespace relievo::ui {
namespace {

void draw_card_title(const Context& context, Tool tool) {
    title(tr(info_of(tool).name));
    {
        const UseFont small(Font::Small);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, dp(2)});
        ImGui::SameLine(ImGui::GetCursorStartPos().x + dp(ToolCard::kWidth - 22));
        if (button("×##close tool", {dp(22), 0})) {
            context.actions.emplace_back(ToggleTool{tool});
        }
        ImGui::PopStyleVar();
    }
    tooltip(tr("Close (Esc)."));
}

} // namespace

void draw_units(const ToolCard& card) {
    if (card.metric.dem().kind == HeightKind::Measured) {
        Units& units = card.scene.look.units;
        const UseFont small(Font::Small);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, dp(2)});
        for (const auto& [label, each] : {std::pair("m", Units::Metres), {"ft", Units::Feet}}) {
            ImGui::SameLine(ImGui::GetCursorStartPos().x +
                            dp(ToolCard::kWidth - (each == Units::Metres ? 88 : 58)));
            units = toggle_button(label, units == each, dp(28)) ? each : units;
        }
        ImGui::PopStyleVar();
    }
    if (!card.metric.in_metres()) {
        caption(tr("The true scale is unknown, so lengths are in scene units."));
    }
}

std::optional<MapPoint> draw_point_field(const ToolCard& card, const char* hint) {
    ToolPanel& panel = card.panel;
    const Probe* probe = card.model.tools->probe().get();
    std::optional<MapPoint> map;
    ImGui::SetNextItemWidth(split_width(1));
    if (input_field("##coordinates", hint, panel.coordinates,
                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
        probe != nullptr) {
        try {
            map = probe->find(panel.coordinates.data());
            panel.selected = add_point(card.scene.tools, panel.active.value(), *map);
            panel.coordinates = {};
            panel.coordinates_error.clear();
        } catch (const Error& error) {
            panel.coordinates_error = error.what();
        }
    }
    name_item("coordinates");
    tooltip(tr("X and Y, perhaps with a UTM zone, or latitude and longitude such as 46.85 N, 121.76 W or "
               "46°51′N 121°46′W."));
    caution(panel.coordinates_error);
    return map;
}

void copy_button(const ToolCard& card, const std::function<ReportRows(const UnitFormatter&)>& rows,
                 bool enabled, float width) {
    ImGui::BeginDisabled(!enabled);
    if (button(N_("Copy"), {width, 0})) {
        card.actions.emplace_back(
            Copy{as_spreadsheet(rows(card.formatter().precise())), tr("the results, as a table")});
    }
    ImGui::EndDisabled();
    tooltip(tr("The results in full, for a spreadsheet."));
}

void save_button(const ToolCard& card, const ToolTask& task, const char* label, float width,
                 std::string_view help) {
    ImGui::BeginDisabled(!task.output());
    command_button(card, Command::SaveToolOutput, label, width, help);
    ImGui::EndDisabled();
}

void draw_state(const ToolCard& card, const QueryState& state, const CellMask* mask) {
    caution(state.error);
    if (state.progress && !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        ImGui::ProgressBar(static_cast<float>(*state.progress), {split_width(2), 0}, "");
        ImGui::SameLine();
        command_button(card, Command::CancelTools, N_("Cancel"), split_width(1), tr("Keep the last result."));
    } else if (mask != nullptr && mask->level > 0) {
        caution(ImGui::IsMouseDown(ImGuiMouseButton_Left)
                    ? tr("{}.", coarseness_of(*mask))
                    : tr("{}. A larger memory budget would be finer.", coarseness_of(*mask)));
    }
}

void draw_tool_card(const Context& context, ToolPanel& tools, Sliders& sliders, const ScreenRect& view,
                    const std::optional<ScreenRect>& dock) {
    std::optional<Pane> pane;
    if (dock) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(10)});
        pane.emplace("##tool panel", *dock, ImGuiWindowFlags_NoNav);
        ImGui::PopStyleVar();
    } else {
        const float width = dp(ToolCard::kWidth) + (2 * ImGui::GetStyle().WindowPadding.x);
        ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(view.size.y - dp(28), dp(60))});
        pane.emplace("##tool", view, ImVec2(0, 0), ImGuiWindowFlags_None);
    }
    if (dock) {
        draw_dock_title(context, tr(info_of(*tools.active).name), ToggleTool{*tools.active});
    } else {
        draw_card_title(context, *tools.active);
    }
    const ToolRunner& runner = *context.model.tools;
    if (!runner.metric()) {
        caption(tr("The tools start once the file has been read."));
        return;
    }
    const ToolCard card{context, tools, sliders, *runner.metric(), view};
    ToolInputs::for_each([&]<class T>(Tool tool) {
        if (tool == tools.active) {
            draw_tool(card, static_cast<const Task<T>&>(*runner.task(tool)));
        }
    });
}

} // namespace relievo::ui
