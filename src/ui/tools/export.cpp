#include "scene/options/parse.hpp"
#include "ui/commands.hpp"
#include "ui/panels.hpp"
#include "ui/tools/tool_card.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void draw_target(ExportSettings& settings) {
    const ExportTarget& chosen = target_of(settings);
    ImGui::SetNextItemWidth(split_width(1));
    ImGui::SetNextWindowSizeConstraints({split_width(1), 0},
                                        {dp(300), dp(600)}); // So that none is scrolled out of sight.
    if (!begin_choice("destination", chosen.name)) {
        return;
    }
    for (const ExportTarget& target : kExportTargets) {
        if (selectable(target.name, &target == &chosen) && &target != &chosen) {
            settings.product = target.product;
            settings.format = target.product == Product::Terrain ? target.format : settings.format;
            settings.engine = target.engine;
            settings.heightmap_side.reset();
        }
    }
    ImGui::EndCombo();
}

void draw_mesh_goal(const Context& context, Sliders& sliders) {
    Scene& scene = context.scene;
    if (!scene.meshing.automatic) {
        caption("The fixed grid. Tick Automatic detail for an adaptive mesh.");
        return;
    }
    const Dem& dem = *context.model.terrain->dem;
    const double span = std::max(dem.pyramid->stats().range.span(), 1e-3);
    ExportSettings& settings = scene.exporting;
    settings.max_error = optional_slider(sliders,
                                         {.label = "Max error",
                                          .ends = {span / 1e4, span / 10},
                                          .limits = kErrorLimits,
                                          .logarithmic = true,
                                          .help = "Keep the mesh this close to every cell."},
                                         settings.max_error, span / 1000, height_unit(dem, scene.look.units));
    settings.max_triangles = optional_slider(sliders,
                                             {.label = "Triangles",
                                              .ends = {1e3, 4e6},
                                              .limits = kTriangleLimits,
                                              .logarithmic = true,
                                              .whole = true,
                                              .help = "Stop at this many triangles."},
                                             settings.max_triangles, 500'000);
}

void draw_print(const Context& context, Sliders& sliders) {
    Scene& scene = context.scene;
    const auto millimetres = [&](const char* label, Limits ends, double value, std::string_view help) {
        return sliders.draw({.label = label,
                             .ends = ends,
                             .limits = {ends.low > 0 ? kMillimetreLimits.low : 0, kMillimetreLimits.high},
                             .unit = " mm",
                             .help = help},
                            value);
    };
    if (const auto size = millimetres("Longer side", {20, 400}, scene.relief.size,
                                      "The scene's size. The shape stays as it is.")) {
        const Placement before = place(*context.model.terrain->dem, scene.relief);
        if (!before.true_scale || scene.relief.vertical.form == VerticalScale::Form::Height) {
            scene.relief.vertical = {VerticalScale::Form::Height,
                                     before.height_range() * *size / scene.relief.size};
        }
        scene.relief.size = *size;
    }
    ExportSettings& settings = scene.exporting;
    if (const auto base = millimetres(
            "Base", {0.5, 20}, settings.base_mm.value_or(scene.look.base_thickness / 100 * scene.relief.size),
            "Its thickness under the lowest point.")) {
        settings.base_mm = base;
    }
    if (!context.model.tools->overlays().placed().empty()) {
        settings.track_width_mm =
            millimetres("Track width", {0.2, 5}, settings.track_width_mm, "Of the overlays' lines.")
                .value_or(settings.track_width_mm);
        settings.track_height_mm =
            millimetres("Track height", {0, 5}, settings.track_height_mm, "How far they stand out.")
                .value_or(settings.track_height_mm);
    }
    if (context.model.terrain->dem->pyramid->stats().valid_fraction < 1) {
        checkbox("Keep holes", &settings.keep_holes);
        tooltip("Leave the voids inside the print open, instead of filling them.");
    }
}

void draw_side(std::optional<int>& side, Engine engine) {
    label_before("Samples");
    if (!begin_choice("side", side ? std::to_string(*side) : "Automatic")) {
        return;
    }
    side = selectable("Automatic", !side) ? std::nullopt : side;
    for (const int each : legal_sides(engine == Engine::None ? Engine::Godot : engine)) {
        side = selectable(std::to_string(each).c_str(), side == each) ? each : side;
    }
    ImGui::EndCombo();
}

void draw_crop(const Context& context, ToolPanel& tools) {
    MapPoints& crop = context.scene.tools.crop;
    const Georeference& place = context.model.terrain->dem->georeference;
    const auto corner = [&](MapPoint map) {
        return fmt::format("{1:.{0}f},{2:.{0}f}", place.degrees ? 5 : 0, map.x, map.y);
    };
    const std::string shown = crop.size() == 2 ? corner(crop[0]) + "," + corner(crop[1]) : "";
    if (!tools.typing) {
        tools.typed = {};
        shown.copy(tools.typed.data(), tools.typed.size() - 1);
    }
    const UseFont small(Font::Small);
    ImGui::SetNextItemWidth(split_width(1));
    ImGui::InputTextWithHint("##crop", "Crop: drag, or type X,Y,X,Y", tools.typed.data(), tools.typed.size(),
                             ImGuiInputTextFlags_AutoSelectAll);
    tools.typing = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        try {
            const auto numbers = trimmed(tools.typed.data()).empty()
                                     ? std::vector<double>()
                                     : parse_numbers(tools.typed.data(), 4, "");
            crop =
                numbers.empty() ? MapPoints() : MapPoints{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
            tools.error.clear();
        } catch (const UsageError&) {
            tools.error = "Type two corners, as X,Y,X,Y.";
        }
    }
    tooltip("Two opposite corners, in map coordinates. Leave it empty for the whole terrain.");
    caution(tools.error);
}

} // namespace

void draw_tool(const ToolCard& card, const Task<ExportTool>& task) {
    draw_target(card.scene.exporting);
    const ExportTarget& to = target_of(card.scene.exporting);
    if (to.product == Product::Contours) {
        draw_contours(card, card.sliders);
    }
    if (card.metric.dem().kind == HeightKind::Measured &&
        (to.product == Product::Contours ||
         (to.product == Product::Terrain && to.format == ExportFormat::GeoTiff))) {
        choose("Heights in", card.scene.exporting.unit_m, kExportUnits);
    }
    if (to.format < ExportFormat::Png) {
        draw_mesh_goal(card, card.sliders);
    } else if (to.product == Product::Terrain) {
        draw_side(card.scene.exporting.heightmap_side, to.engine);
    }
    if (to.format == ExportFormat::Stl) {
        draw_print(card, card.sliders);
    }
    draw_crop(card, card.panel);
    {
        const UseFont small(Font::Small);
        draw_point_field(card, "Or type one corner at a time");
    }
    save_button(card, task, "Export…", split_width(1), "Choose the file.");

    if (const auto& data = task.data().value) {
        draw_rows(data->report());
        std::ranges::for_each(data->notes(), [](const std::string& note) { caution(note + "."); });
    }
    caution(task.data().error);
    const QueryResult<Export>& preview = task.result();
    if (preview.value) {
        ImGui::BeginDisabled(preview.progress.has_value());
        draw_rows(preview.value->report);
        std::ranges::for_each(preview.value->notes, [](const std::string& note) { caution(note + "."); });
        ImGui::EndDisabled();
    }
    draw_state(card, preview);
}

} // namespace relievo::ui
