// The parts of the Export card that are for a 3D print.
#include "core/round_step.hpp"
#include "ui/tools/tool_card.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

namespace relievo::ui {
namespace {

SliderSpec millimetres(const char* label, Limits ends, std::string_view help) {
    return {.label = label,
            .ends = ends,
            .limits = {ends.low > 0 ? kMillimetreLimits.low : 0, kMillimetreLimits.high},
            .unit = " mm",
            .help = help};
}

void draw_size_group(const ToolCard& card) {
    Scene& scene = card.scene;
    ExportSettings& settings = scene.exporting;
    const Dem& dem = card.metric.dem();
    const Placement before = place(dem, scene.relief);
    SliderSpec longer =
        millimetres(N_("Longer side"), {20, 600}, tr("The scene's size. The shape stays as it is."));
    longer.limits.high = kSheetLimits.high;
    longer.muted = settings.map_scale.has_value();
    if (const auto size = card.sliders.draw(longer, scene.relief.size)) {
        if (!before.true_scale || scene.relief.vertical.form == VerticalScale::Form::Height) {
            scene.relief.vertical = {VerticalScale::Form::Height,
                                     before.height_range() * *size / scene.relief.size};
        }
        scene.relief.size = *size;
        settings.map_scale.reset();
    }
    if (before.true_scale) {
        const double whole = round_step(1000 / *before.true_scale);
        settings.map_scale = optional_slider(
            card.sliders,
            {.label = N_("Scale 1:"),
             .ends = {whole / 50, whole * 5},
             .limits = kMapScaleLimits,
             .logarithmic = true,
             .help = tr(
                 "In place of the longer side. Prints with one scale, exaggeration, base and datum match."),
             .read = map_scale_in},
            settings.map_scale, whole);
    }
    if (const auto base =
            card.sliders.draw(millimetres(N_("Base"), {0.5, 20},
                                          tr("Its thickness under the lowest point, or under the datum.")),
                              base_of(scene))) {
        settings.base_mm = base;
    }
    const HeightRange& range = before.range;
    settings.datum =
        optional_slider(card.sliders,
                        {.label = N_("Datum"),
                         .ends = {range.low - before.span, range.low + (before.span / 2)},
                         .limits = kLevelLimits,
                         .help = tr("The elevation of the top of the base.")},
                        settings.datum, std::floor(range.low), height_unit(dem, scene.look.units));
}

void draw_tiles_group(const ToolCard& card) {
    ExportSettings& settings = card.scene.exporting;
    if (bool fits = settings.bed_mm.has_value(); checkbox(N_("Fit my bed"), &fits)) {
        settings.bed_mm = fits ? std::optional(glm::dvec2(220)) : std::nullopt;
    }
    tooltip(tr("As few tiles as fit it."));
    if (settings.bed_mm) {
        for (const auto& [label, side] :
             {std::pair(N_("Bed width"), &settings.bed_mm->x), {N_("Bed depth"), &settings.bed_mm->y}}) {
            card.sliders.edit({.label = label,
                               .ends = {50, 400},
                               .limits = kSheetLimits,
                               .unit = " mm",
                               .whole = true,
                               .help = tr("What the printer can reach.")},
                              *side);
        }
    } else {
        draw_tile_counts(card);
    }
    const Joints before = settings.joints;
    choose(N_("Joints"), settings.joints, kJoints);
    glm::dvec2 hole = settings.joint_hole();
    if (settings.joints != Joints::None) {
        card.sliders.edit({.label = N_("Hole width"),
                           .ends = {1, 12},
                           .limits = {0.5, 50},
                           .unit = " mm",
                           .help = tr("A little more than the pin or the magnet.")},
                          hole.x);
        card.sliders.edit({.label = N_("Hole depth"),
                           .ends = {1, 12},
                           .limits = {0.5, 50},
                           .unit = " mm",
                           .help = tr("Into each tile.")},
                          hole.y);
    }
    if (settings.joints != before) {
        settings.joint_mm.reset();
    } else if (hole != settings.joint_hole()) {
        settings.joint_mm = hole;
    }
}

void draw_name_group(const ToolCard& card) {
    ExportSettings& settings = card.scene.exporting;
    std::string& title = card.scene.text.title;
    title = text_field(N_("Title"), title, tr("None")).value_or(title);
    choose(N_("Put on"), settings.name_on, kNamePlaces);
    label_before("");
    checkbox(N_("Sunk"), &settings.name_sunk);
    tooltip(tr("Cut the letters in, instead of raising them."));
}

void draw_detail_group(const ToolCard& card) {
    ExportSettings& settings = card.scene.exporting;
    draw_mesh_goal(card, card.sliders);
    card.sliders.edit({.label = N_("Nozzle"),
                       .ends = {0.1, 1},
                       .limits = {0.01, 10},
                       .unit = " mm",
                       .help = tr("A wall thinner than this gets a warning.")},
                      settings.nozzle_mm);
    if (card.scene.look.water_level) {
        card.sliders.edit(
            millimetres(N_("Water step"), {0, 3}, tr("How far the water lies below its shore.")),
            settings.water_step_mm);
    }
    if (!card.model.tools->overlays().placed().empty()) {
        card.sliders.edit(millimetres(N_("Track width"), {0.2, 5}, tr("Of the overlays' lines.")),
                          settings.track_width_mm);
        card.sliders.edit(millimetres(N_("Track height"), {0, 5}, tr("How far they stand out.")),
                          settings.track_height_mm);
    }
    if (card.metric.dem().pyramid->stats().valid_fraction < 1) {
        checkbox(N_("Keep holes"), &settings.keep_holes);
        tooltip(tr("Leave the gaps in the data open, instead of filling them."));
    }
}

void draw_solid(const ToolCard& card) {
    const ImVec2 size(std::floor(split_width(1)),
                      std::round(std::clamp(0.24F * card.view.size.y, dp(90), dp(230))));
    card.panel.preview_size = {size.x, size.y};
    ImGui::InvisibleButton("##solid", size);
    name_item("solid");
    if (const unsigned texture = card.model.print_preview; texture != 0) {
        ImGui::GetWindowDrawList()->AddImage(texture_id(texture), ImGui::GetItemRectMin(),
                                             ImGui::GetItemRectMax());
    }
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        glm::dvec2& turn = card.panel.preview_turn;
        turn += 0.6 * glm::dvec2(ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y);
        turn.y = std::clamp(turn.y, -90.0, 90.0);
    }
}

} // namespace

void draw_tile_counts(const ToolCard& card) {
    glm::ivec2& tiles = card.scene.exporting.tiles;
    for (const auto& [label, count] :
         {std::pair(N_("Tiles across"), &tiles.x), {N_("Tiles down"), &tiles.y}}) {
        *count = static_cast<int>(card.sliders
                                      .draw({.label = label,
                                             .ends = {1, 8},
                                             .limits = kTileLimits,
                                             .whole = true,
                                             .help = tr("Each goes into a file of its own.")},
                                            *count)
                                      .value_or(*count));
    }
}

void draw_print(const ToolCard& card, const Export* prepared) {
    const ReportRows report =
        prepared != nullptr && is_print(prepared->format) ? prepared->report : ReportRows();
    draw_solid(card);
    const auto size = std::ranges::find(report, tr("Size"), &ReportRows::value_type::first);
    draw_rows({{tr("Drag to turn it"), size != report.end() ? size->second : ""}});
    for (const auto& [name, draw_group] : {std::pair(N_("Shape"), &draw_cut_controls),
                                           {N_("Size and Base"), &draw_size_group},
                                           {N_("Tiles"), &draw_tiles_group},
                                           {N_("Name"), &draw_name_group},
                                           {N_("Detail"), &draw_detail_group}}) {
        if (open_group(name, card.panel.open_group)) {
            draw_group(card);
        }
    }
    if (open_group(N_("Figures"), card.panel.open_group)) {
        draw_rows(report);
    }
}

} // namespace relievo::ui
