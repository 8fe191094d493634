#include "scene/layers/layer_edits.hpp"
#include "ui/tools/tool_card.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void draw_offers(const ToolCard& card) {
    command_button(card, Command::OpenOtherDem, "Open Second DEM…", split_width(1),
                   "The same ground at another time, in any CRS or cell size.");
    if (std::ranges::count(card.metric.dem().notes, Topic::Returns, &Note::topic) > 0) {
        if (button("Canopy Height", {split_width(1), 0})) {
            card.scene.dem.import.returns.reset();
            compare_with(card.scene, {card.scene.dem.files});
            card.scene.comparison.swipe = 0;
            card.scene.relief.vertical = {VerticalScale::Form::Exaggeration, 1}; // Trees need none.
        }
        tooltip("The highest points of the lidar, minus its ground.");
    }
}

/// The name of the second DEM, with what can be done about it.
void draw_second(const ToolCard& card) {
    Scene& scene = card.scene;
    const float square = ImGui::GetFrameHeight();
    const bool one_file = scene.other_dem.files == scene.dem.files;
    ImGui::SetNextItemWidth(split_width(1) - square - ImGui::GetStyle().ItemSpacing.x);
    if (begin_choice(
            "second DEM",
            shortened(one_file ? "Its highest points" : short_name(scene.other_dem.files), dp(150)))) {
        if (selectable("Open Another…")) {
            card.actions.emplace_back(Command::OpenOtherDem);
        }
        if (!one_file && selectable("Swap Before and After")) {
            std::swap(scene.dem, scene.other_dem);
            scene.comparison.shift = glm::dvec3(0) - scene.comparison.shift;
        }
        ImGui::Separator();
        for (const Named<double>& unit : kExportUnits) {
            if (selectable(fmt::format("Its heights are {}", unit.key).c_str(),
                           scene.other_dem.import.unit_m == unit.value)) {
                scene.other_dem.import.unit_m = unit.value;
            }
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (button("×##second DEM", {square, 0})) {
        scene.other_dem = {};
        scene.comparison = {};
        std::erase_if(scene.layers, [](const Layer& layer) { return layer.kind == LayerKind::Difference; });
    }
    tooltip("Close the second DEM.");
}

void draw_swipe(const ToolCard& card) {
    Scene& scene = card.scene;
    double& swipe = scene.comparison.swipe;
    const UseFont small(Font::Small);
    const float third = split_width(3);
    swipe = toggle_button("Before", swipe == 1, third) ? 1 : swipe;
    ImGui::SameLine();
    swipe = toggle_button("After", swipe == 0, third) ? 0 : swipe;
    ImGui::SameLine();
    const auto layer = std::ranges::find(scene.layers, LayerKind::Difference, &Layer::kind);
    if (toggle_button("Colours", layer != scene.layers.end() && layer->visible, third)) {
        if (layer != scene.layers.end()) {
            layer->visible = !layer->visible;
        } else if (room_in(scene.layers) > 0) {
            add_layer(scene.layers, {.kind = LayerKind::Difference});
        }
    }
    tooltip("Colour the ground by the difference.");
    edit_fraction(card.sliders, swipe, "Swipe",
                  "The first DEM lies west of the line, and the second east of it.");
}

void draw_pair(const ToolCard& card) {
    if (card.scene.other_dem.files.empty()) {
        draw_offers(card);
        return;
    }
    draw_second(card);
    const auto& pair = card.model.terrain->pair;
    caution(pair.error);
    if (!pair.value) {
        return;
    }
    draw_swipe(card);
    for (const ImportNotes* notes : {&pair.value->notes(), &pair.value->after().notes}) {
        for (const Note& note : *notes) {
            caution(note.weight == kWarning ||
                            (notes == &pair.value->notes() &&
                             (note.topic == Topic::HeightUnit || note.topic == Topic::Gridding))
                        ? note.text + "."
                        : "");
        }
    }
}

void draw_region(const ToolCard& card) {
    CompareTool& tool = card.scene.tools;
    const char* plain = tool.outline.empty() ? "All of it" : "The outline";
    label_before("Within");
    if (begin_choice("Within",
                     shortened(tool.within.empty() ? plain : short_name({tool.within.back()}), dp(110)))) {
        if (selectable("All of it")) {
            tool.outline.clear();
            tool.within.clear();
        }
        for (const LoadedVectors& vectors : card.model.terrain->vectors) {
            if (vectors.value && text_row(&vectors, shortened(short_name({vectors.input}), dp(220)))) {
                tool.outline.clear();
                tool.within = {vectors.input};
            }
        }
        if (selectable("Add a Polygon File…")) {
            card.actions.emplace_back(Command::OpenOutline);
        }
        ImGui::EndCombo();
    }
    if (draw_point_field(card, "Click an outline, or type a corner…")) {
        tool.within.clear();
    }
    caution(tool.within.empty() ? "" : card.model.terrain->vectors_of(tool.within.back()).error);
}

void draw_shift(const ToolCard& card, const std::optional<Coregistration>& measured) {
    glm::dvec3& shift = card.scene.comparison.shift;
    const UnitFormatter formatter = card.formatter();
    const auto along = [&](double by, const char* forward, const char* back) {
        return fmt::format("{} {}", formatter.elevation(std::abs(by)), by < 0 ? back : forward);
    };
    const auto words = [&](const glm::dvec3& by) {
        return fmt::format("{}, {} and {}", along(by.x, "east", "west"), along(by.y, "north", "south"),
                           along(by.z, "up", "down"));
    };
    if (shift != glm::dvec3(0)) {
        caption(fmt::format("A shift of {} is removed.", words(shift)));
        shift = button("Put the Shift Back", {split_width(1), 0}) ? glm::dvec3(0) : shift;
    } else if (measured && glm::length(measured->shift) >= 0.005 &&
               card.scene.other_dem.files != card.scene.dem.files) {
        caption(fmt::format("Stable ground lies {}.", words(measured->shift)));
        shift = button("Remove the Shift", {split_width(1), 0}) ? measured->shift : shift;
        tooltip(fmt::format("It is measured outside the outline. The NMAD there goes from {} to {}.",
                            formatter.elevation(measured->nmad_before),
                            formatter.elevation(measured->nmad_after)));
    }
}

} // namespace

void draw_tool(const ToolCard& card, const Task<CompareTool>& task) {
    CompareTool& tool = card.scene.tools;
    const Dem& dem = card.metric.dem();
    const HeightRange range = dem.pyramid->stats().range;
    const double span = std::max(range.span(), 1e-3);
    const Unit unit = height_unit(dem, card.scene.look.units);
    draw_units(card);
    const Reference before = tool.against;
    choose("Against", tool.against, kReferences);
    if (tool.against == Reference::OtherDem) {
        draw_pair(card);
    } else if (tool.against == Reference::Level) {
        const double start =
            before != tool.against ? std::round(dem.summary.usual.low + (span / 2)) : tool.reference_level;
        tool.reference_level = card.sliders
                                   .draw({.label = "Level",
                                          .ends = {range.low, range.low + span},
                                          .limits = kLevelLimits,
                                          .help = "Ground above it is cut, and ground below it is fill."},
                                         start, unit)
                                   .value_or(start);
    }
    draw_region(card);

    if (const auto& result = task.result().value) {
        const double reach =
            std::max({-result->binned.low, result->binned.high, 1e-3F}) / card.metric.elevation(1);
        double& threshold = card.scene.comparison.threshold;
        threshold = card.sliders
                        .draw({.label = "Threshold",
                               .ends = {0, reach / 4},
                               .limits = kErrorLimits,
                               .help = "A smaller difference counts as no change."},
                              threshold, unit)
                        .value_or(threshold);
        const auto rows = [&](const UnitFormatter& formatter) { return report_rows(*result, formatter); };
        draw_rows(rows(card.formatter()));
        draw_histogram(card, *result);
        const float half = split_width(2);
        save_button(card, task, "Save Map…", half, "A GeoTIFF of the differences.");
        ImGui::SameLine();
        copy_button(card, rows, true, half);
    } else if (tool.against == Reference::Edge) {
        caption("Draw an outline round the pile or the pit.");
    }
    if (tool.against == Reference::OtherDem && card.model.terrain->pair.value) {
        draw_shift(card, task.measured_shift());
    }
    draw_state(card, task.state());
}

} // namespace relievo::ui
