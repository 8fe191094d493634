#include "layers/style.hpp"
#include "ui/commands.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

constexpr float kCardWidth = 226;

void draw_go_to(const Context& context, Tools& tools) {
    ImGui::SetNextItemWidth(dp(kCardWidth));
    if (ImGui::InputTextWithHint("##go to", "Go to coordinates…", tools.typed.data(), tools.typed.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        try {
            const glm::dvec2 map = context.model.results->probe->find(tools.typed.data());
            tools.selected = add_point(context.scene.tools, Tool::Probe, map);
            tools.error.clear();
            context.actions.emplace_back(FlyTo{map});
        } catch (const Error& error) {
            tools.error = error.what();
        }
    }
    tooltip("X and Y, or latitude and longitude such as\n46.85 N, 121.76 W or 46°51′N 121°46′W.");
    caution(tools.error);
}

void draw_probe(const Context& context, Tools& tools, const UnitFormatter& formatter) {
    const ToolResults& results = *context.model.results;
    const Georeference& place = results.metric->dem().georeference;
    const auto rows_at = [&](glm::dvec2 cell) {
        return report_rows(results.probe->read(*results.metric, cell), place, formatter);
    };
    draw_go_to(context, tools);
    ReportRows under_cursor = rows_at(context.model.hovered.value_or(glm::dvec2(place.size) / 2.0));
    for (auto& [label, value] : under_cursor) {
        value = context.model.hovered ? value : "–";
    }
    draw_rows(under_cursor);

    const Points& pins = context.scene.tools.pins;
    if (pins.empty()) {
        return;
    }
    const std::size_t index =
        std::min(tools.selected.value_or(PointHandle{.index = pins.size()}).index, pins.size() - 1);
    heading(fmt::format("PIN {}", index + 1));
    const ReportRows pinned = rows_at(place.cell_of(pins[index]));
    draw_rows(pinned);
    const float third = split_width(3);
    if (button("Copy", {third, 0})) {
        std::string lines;
        std::ranges::for_each(
            pinned, [&](const auto& row) { lines += fmt::format("{}\t{}\n", row.first, row.second); });
        context.actions.emplace_back(Copy{lines, fmt::format("the values of pin {}", index + 1)});
    }
    ImGui::SameLine();
    if (button("Fly To", {third, 0})) {
        context.actions.emplace_back(FlyTo{pins[index]});
    }
    ImGui::SameLine();
    command_button(context, Command::RemovePoint, "Remove", third, "Remove this pin (Delete).");
}

void draw_track_choice(const Context& context) {
    const auto overlays = context.model.results->placed_overlays();
    if (std::ranges::all_of(overlays, [](const auto& overlay) { return overlay->tracks.empty(); })) {
        return;
    }
    ImGui::SetNextItemWidth(dp(kCardWidth));
    if (const Overlay::Track* track = choose_track("Follow a track…", overlays)) {
        context.scene.tools.path = track->points;
    }
}

void draw_measure(const Context& context, const UnitFormatter& formatter) {
    const QueryResult<Profile>& profile = context.model.results->profile;
    draw_track_choice(context);
    const float half = split_width(2);
    command_button(context, Command::SaveProfile, "Save CSV…", half,
                   "Distances and elevations, at every cell.");
    ImGui::SameLine();
    ImGui::BeginDisabled(context.scene.tools.path.empty());
    if (button("Clear", {half, 0})) {
        context.scene.tools.path.clear();
    }
    ImGui::EndDisabled();
    if (profile.value) {
        draw_rows(report_rows(*profile.value, formatter));
    } else {
        caption("Click two points or more on the terrain.");
    }
    draw_state(context, profile.error, profile.progress, nullptr);
}

void draw_sight(ViewshedSettings& sight, const GroundMetric& metric, Sliders& sliders, Unit unit) {
    const auto edit_height = [&](const char* label, double& height, std::string_view help) {
        const Limits ends{0, metric.in_metres() ? 100.0 : 10.0};
        height =
            sliders.draw({.label = label, .ends = ends, .limits = kSightLimits, .help = help}, height, unit)
                .value_or(height);
    };
    edit_height("Observer", sight.observer_height, "The height of the eye above the ground.");
    edit_height("Target", sight.target_height, "The height of what is looked for.");

    const double across = metric.distance({0, 0}, metric.dem().size - 1);
    sight.radius = optional_slider(sliders,
                                   {.label = "Radius",
                                    .ends = {across / 200, across},
                                    .limits = kRadiusLimits,
                                    .logarithmic = true,
                                    .help = "How far to look."},
                                   sight.radius, unit.size * round_step(across / unit.size / 3), unit);
    if (metric.in_metres()) {
        sight.curvature = switch_before_slider("##curved", sight.curvature, "Let the planet curve away.");
        sliders.edit({.label = "Curve, refraction",
                      .ends = {0, 0.5},
                      .limits = kFractionLimits,
                      .muted = !sight.curvature,
                      .help = "The share of the planet's curve that light follows. In air, about 0.14."},
                     sight.refraction);
    }
}

void draw_viewshed(const Context& context, Sliders& sliders, const UnitFormatter& formatter) {
    const ToolResults& results = *context.model.results;
    draw_sight(context.scene.tools.sight, *results.metric, sliders, formatter.horizontal());
    const float half = split_width(2);
    const auto& observer = context.scene.tools.observer;
    ImGui::BeginDisabled(!observer);
    if (button("Stand Here", {half, 0})) {
        context.actions.emplace_back(FlyTo{*observer, true});
    }
    ImGui::EndDisabled();
    tooltip("Put the camera at the observer's eye. Right-drag to look around.");
    ImGui::SameLine();
    command_button(context, Command::SaveViewshed, "Save Map…", half,
                   "A GeoTIFF: 255 where visible and 0 where hidden, on the DEM's grid.");
    const auto& viewshed = results.viewshed.value;
    if (viewshed) {
        draw_rows({{"Visible", formatter.area(viewshed->area)}});
    } else if (!observer) {
        caption("Click the terrain to place the observer.");
    }
    draw_state(context, results.viewshed.error, results.viewshed.progress,
               viewshed ? &viewshed->visible : nullptr);
}

void draw_flood(const Context& context, Sliders& sliders, const UnitFormatter& formatter) {
    const ToolResults& results = *context.model.results;
    draw_water_level(context, sliders, "Level");
    auto& from = context.scene.tools.flood_from;
    if (!from) {
        caption("All ground below the level. Click the terrain to flood only what connects to that point.");
    } else if (button("Flood All Ground Below", {split_width(1), 0})) {
        from.reset();
    }
    const auto& flooded = results.flood.value;
    if (flooded) {
        draw_rows(report_rows(*flooded, formatter));
        caution(from && flooded->area == 0 ? "The point is above the water." : "");
    }
    draw_state(context, results.flood.error, results.flood.progress, flooded ? &flooded->wet : nullptr);
}

void draw_units(Units& units) {
    const UseFont small(Font::Small);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, dp(2)});
    for (const auto& [label, each] : {std::pair("m", Units::Metres), {"ft", Units::Feet}}) {
        ImGui::SameLine(ImGui::GetCursorStartPos().x + dp(kCardWidth - (each == Units::Metres ? 58 : 28)));
        units = toggle_button(label, units == each, dp(28)) ? each : units;
    }
    ImGui::PopStyleVar();
}

} // namespace

void draw_state(const Context& context, const std::string& error, std::optional<double> progress,
                const CellMask* mask) {
    caution(error);
    if (progress && !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        ImGui::ProgressBar(static_cast<float>(*progress), {split_width(2), 0}, "");
        ImGui::SameLine();
        command_button(context, Command::CancelTools, "Cancel", split_width(1), "Keep the last result.");
    } else if (mask != nullptr && mask->level > 0) {
        caution(coarseness_of(*mask) + (ImGui::IsMouseDown(ImGuiMouseButton_Left)
                                            ? "."
                                            : ". A larger memory budget would be finer."));
    }
}

void draw_tool_card(const Context& context, Tools& tools, std::size_t& destination, Sliders& sliders,
                    const ScreenRect& view) {
    const float width = dp(kCardWidth) + (2 * ImGui::GetStyle().WindowPadding.x);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(view.size.y - dp(28), dp(60))});
    const Pane pane("##tool", view, {0, 0}, ImGuiWindowFlags_None);
    title(kTools.at(static_cast<int>(*tools.active)).name);
    const auto& metric = context.model.results->metric;
    if (!metric) {
        caption("The tools start once the file has been read.");
        return;
    }
    const bool measures = tools.active != Tool::Export;
    if (measures && metric->dem().kind == HeightKind::Measured) {
        draw_units(context.scene.look.units);
    }
    if (measures && !metric->in_metres()) {
        caption("The true scale is unknown, so lengths are in scene units.");
    }
    const UnitFormatter formatter(*metric, context.scene.look.units);
    switch (*tools.active) {
    case Tool::Probe:
        draw_probe(context, tools, formatter);
        break;
    case Tool::Measure:
        draw_measure(context, formatter);
        break;
    case Tool::Viewshed:
        draw_viewshed(context, sliders, formatter);
        break;
    case Tool::Flood:
        draw_flood(context, sliders, formatter);
        break;
    case Tool::Export:
        draw_export(context, tools, destination, sliders);
        break;
    }
}

} // namespace relievo::ui
