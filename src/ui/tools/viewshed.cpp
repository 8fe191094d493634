#include "core/round_step.hpp"
#include "ui/tools/tool_card.hpp"

namespace relievo::ui {
namespace {

void draw_sight(ViewshedSettings& sight, const GroundMetric& metric, Sliders& sliders, Unit unit) {
    const auto edit_height = [&](const char* label, double& height, std::string_view help) {
        const Limits ends{0, metric.in_metres() ? 100.0 : 10.0};
        height =
            sliders.draw({.label = label, .ends = ends, .limits = kSightLimits, .help = help}, height, unit)
                .value_or(height);
    };
    edit_height(N_("Observer"), sight.observer_height, tr("The height of the eye above the ground."));
    edit_height(N_("Target"), sight.target_height, tr("The height of what is looked for."));

    const double across = metric.distance({0, 0}, metric.dem().size - 1);
    sight.radius = optional_slider(sliders,
                                   {.label = N_("Radius"),
                                    .ends = {across / 200, across},
                                    .limits = kRadiusLimits,
                                    .logarithmic = true,
                                    .help = tr("How far to look.")},
                                   sight.radius, unit.size * round_step(across / unit.size / 3), unit);
    if (metric.in_metres()) {
        sight.curvature = switch_before_slider("##curved", sight.curvature, tr("Let the planet curve away."));
        sliders.edit(
            {.label = N_("Curve, refraction"),
             .ends = {0, 0.5},
             .limits = kFractionLimits,
             .muted = !sight.curvature,
             .help = tr("The fraction of the planet's curve that light follows. In air, about 0.14.")},
            sight.refraction);
    }
}

} // namespace

void draw_tool(const ToolCard& card, const Task<ViewshedTool>& task) {
    ViewshedTool& tool = card.scene.tools;
    const auto& viewshed = task.result().value;
    draw_units(card);
    draw_sight(tool.sight, card.metric, card.sliders, card.formatter().horizontal());

    draw_point_field(card, tr("Add an observer at coordinates…"));
    const float half = split_width(2);
    ImGui::BeginDisabled(tool.observers.empty());
    if (button(N_("Stand Here"), {half, 0})) {
        const std::size_t last = tool.observers.size() - 1;
        const MapPoint observer =
            tool.observers[std::min(card.panel.selected.value_or(PointHandle{.index = last}).index, last)];
        const CellPoint cell = card.metric.dem().georeference.cell_of(observer);
        card.actions.emplace_back(
            StandAt{observer, tool.sight.observer_height,
                    viewshed ? best_heading(viewshed->visible, cell) : card.model.view.camera.heading});
    }
    tooltip(tr("Put the camera at the observer's eye. Drag to look around."));
    ImGui::SameLine();
    command_button(card, Command::RemovePoint, N_("Remove"), half,
                   tr("Remove the selected observer (Delete)."));
    ImGui::EndDisabled();
    save_button(card, task, N_("Save Map…"), half, tr("A GeoTIFF on the DEM's grid, or polygons."));
    ImGui::SameLine();
    const auto rows = [&](const UnitFormatter& formatter) { return report_rows(*viewshed, formatter); };
    copy_button(card, rows, viewshed != nullptr, half);

    if (viewshed) {
        draw_rows(rows(card.formatter()));
    } else if (tool.observers.empty()) {
        caption(tr("Click the terrain to add an observer."));
    }
    draw_state(card, task.state(), viewshed ? &viewshed->visible : nullptr);
}

} // namespace relievo::ui
