#pragma once

#include "ui/panels.hpp"
#include "workspace/tools/all_tasks.hpp"

namespace relievo::ui {

/// What the card of the tool in use works with, for one frame.
struct ToolCard : Context {
    static constexpr float kWidth = 226;

    ToolPanel& panel;
    Sliders& sliders;
    const GroundMetric& metric;
    const ScreenRect& view;

    [[nodiscard]] UnitFormatter formatter() const { return {metric, scene.look.units}; }
};

// The content of each tool's card, in the file of its name.
void draw_tool(const ToolCard& card, const Task<ProbeTool>& task);
void draw_tool(const ToolCard& card, const Task<MeasureTool>& task);
void draw_tool(const ToolCard& card, const Task<ViewshedTool>& task);
void draw_tool(const ToolCard& card, const Task<FloodTool>& task);
void draw_tool(const ToolCard& card, const Task<CompareTool>& task);
void draw_tool(const ToolCard& card, const Task<ExportTool>& task);

/// First in the card of a tool that measures: the choice of metres or feet.
void draw_units(const ToolCard& card);

/// A field that adds a point to the tool, as a click would. Returns the point, if it has just done so.
std::optional<MapPoint> draw_point_field(const ToolCard& card, const char* hint);

/// Copies the rows that `rows` makes with a precise formatter.
void copy_button(const ToolCard& card, const std::function<ReportRows(const UnitFormatter&)>& rows,
                 bool enabled, float width);

void save_button(const ToolCard& card, const ToolTask& task, const char* label, float width,
                 std::string_view help);

/// Last in a card, so that nothing moves under the mouse when it comes and goes. `mask` may be null.
void draw_state(const ToolCard& card, const QueryState& state, const CellMask* mask = nullptr);

// Parts of the Export card.
void draw_cut_controls(const ToolCard& card);
void draw_mesh_goal(const Context& context, Sliders& sliders);
void draw_tile_counts(const ToolCard& card);
/// `prepared` is null until there is one.
void draw_print(const ToolCard& card, const Export* prepared);

void draw_histogram(const ToolCard& card, const CutFill& result);
void draw_profile_chart(const ToolCard& card, const Profile& profile);

} // namespace relievo::ui
