#include "layers/bake.hpp"
#include "ui/commands.hpp"
#include "ui/panels.hpp"
#include "ui/tools/tool_card.hpp"

namespace relievo::ui {
namespace {

void draw_target(ExportSettings& settings) {
    const ExportTarget& chosen = target_of(settings);
    ImGui::SetNextItemWidth(split_width(1));
    ImGui::SetNextWindowSizeConstraints({split_width(1), 0},
                                        {dp(300), dp(600)}); // So that none is scrolled out of sight.
    if (!begin_choice("destination", tr(chosen.name))) {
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

void draw_side(std::optional<int>& side, Engine engine) {
    label_before(tr("Samples"));
    if (!begin_choice("side", side ? std::to_string(*side) : tr("Automatic"))) {
        return;
    }
    side = selectable(N_("Automatic"), !side) ? std::nullopt : side;
    for (const int each : legal_sides(engine == Engine::None ? Engine::Godot : engine)) {
        side = selectable(std::to_string(each).c_str(), side == each) ? each : side;
    }
    ImGui::EndCombo();
}

void draw_heightmap(const ToolCard& card, const ExportTarget& to) {
    draw_side(card.scene.exporting.heightmap_side, to.engine);
    draw_tile_counts(card);
    if (to.engine != Engine::None && find_materials(card.scene.layers) == nullptr) {
        caption(tr("With a Materials layer, it also writes splat maps."));
    }
}

} // namespace

void draw_mesh_goal(const Context& context, Sliders& sliders) {
    Scene& scene = context.scene;
    if (!scene.meshing.automatic) {
        caption(tr("The fixed grid. Tick Automatic detail for an adaptive mesh."));
        return;
    }
    const Dem& dem = *context.model.terrain->dem;
    const double span = std::max(dem.pyramid->stats().range.span(), 1e-3);
    ExportSettings& settings = scene.exporting;
    settings.max_error = optional_slider(sliders,
                                         {.label = N_("Max error"),
                                          .ends = {span / 1e4, span / 10},
                                          .limits = kErrorLimits,
                                          .logarithmic = true,
                                          .help = tr("Keep the mesh this close to every cell.")},
                                         settings.max_error, span / 1000, height_unit(dem, scene.look.units));
    settings.max_triangles = optional_slider(sliders,
                                             {.label = N_("Triangles"),
                                              .ends = {1e3, 4e6},
                                              .limits = kTriangleLimits,
                                              .logarithmic = true,
                                              .whole = true,
                                              .help = tr("Stop at this many triangles.")},
                                             settings.max_triangles, 500'000);
}

void draw_tool(const ToolCard& card, const Task<ExportTool>& task) {
    card.panel.preview_size = {};
    draw_target(card.scene.exporting);
    const ExportTarget& to = target_of(card.scene.exporting);
    if (to.product == Product::Contours) {
        draw_contours(card, card.sliders);
    }
    if (card.metric.dem().kind == HeightKind::Measured &&
        (to.product == Product::Contours ||
         (to.product == Product::Terrain && to.format == ExportFormat::GeoTiff))) {
        choose(N_("Heights in"), card.scene.exporting.unit_m, kExportUnits);
    }
    if (is_print(to.format)) {
        draw_print(card, task.result().value.get());
    } else {
        if (to.format == ExportFormat::Html) {
            draw_words(card.scene.text);
        }
        if (to.format < ExportFormat::Png) {
            draw_mesh_goal(card, card.sliders);
        } else if (to.product == Product::Terrain) {
            draw_heightmap(card, to);
        }
        draw_cut_controls(card);
    }
    save_button(card, task, N_("Export…"), split_width(1), tr("Choose the file."));
    if (const auto& data = task.data().value) {
        std::ranges::for_each(data->notes(), [](const std::string& note) { caution(note + "."); });
        draw_rows(data->report());
    }
    caution(task.data().error);
    if (const QueryResult<Export>& result = task.result(); result.value) {
        ImGui::BeginDisabled(result.progress.has_value());
        std::ranges::for_each(result.value->notes, [](const std::string& note) { caution(note + "."); });
        draw_rows(is_print(to.format) ? ReportRows() : result.value->report);
        ImGui::EndDisabled();
    }
    draw_state(card, task.result());
}

} // namespace relievo::ui
