#include "scene/layers/layer_edits.hpp"
#include "ui/tools/tool_card.hpp"

namespace relievo::ui {
namespace {

void draw_offers(const ToolCard& card) {
    command_button(card, Command::OpenOtherDem, N_("Open Second DEM…"), split_width(1),
                   tr("The same ground at another time, in any CRS or cell size."));
    if (std::ranges::count(card.metric.dem().notes, Topic::Returns, &Note::topic) > 0) {
        if (button(N_("Canopy Height"), {split_width(1), 0})) {
            card.scene.dem.import.returns.reset();
            compare_with(card.scene, {card.scene.dem.files});
            card.scene.comparison.swipe = 0;
            card.scene.relief.vertical = {VerticalScale::Form::Exaggeration, 1}; // Trees need none.
        }
        tooltip(tr("The highest points of the lidar, minus its ground."));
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
            shortened(one_file ? tr("Its highest points") : short_name(scene.other_dem.files), dp(150)))) {
        if (selectable(N_("Open Another…"))) {
            card.actions.emplace_back(Command::OpenOtherDem);
        }
        if (!one_file && !scene.dem.files.empty() && selectable(N_("Swap Before and After"))) {
            std::swap(scene.dem, scene.other_dem);
            scene.comparison.shift = glm::dvec3(0) - scene.comparison.shift;
        }
        ImGui::Separator();
        for (const Named<double>& unit : kExportUnits) {
            if (selectable(tr("Its heights are {}", unit.key).c_str(),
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
    tooltip(tr("Close the second DEM."));
}

void draw_swipe(const ToolCard& card) {
    Scene& scene = card.scene;
    double& swipe = scene.comparison.swipe;
    const UseFont small(Font::Small);
    const float third = split_width(3);
    swipe = toggle_button(N_("Before"), swipe == 1, third) ? 1 : swipe;
    ImGui::SameLine();
    swipe = toggle_button(N_("After"), swipe == 0, third) ? 0 : swipe;
    ImGui::SameLine();
    const auto layer = std::ranges::find(scene.layers, LayerKind::Difference, &Layer::kind);
    if (toggle_button(N_("Colours"), layer != scene.layers.end() && layer->visible, third)) {
        if (layer != scene.layers.end()) {
            layer->visible = !layer->visible;
        } else {
            add_difference(scene.layers);
        }
    }
    tooltip(tr("Colour the ground by the difference."));
    edit_fraction(card.sliders, swipe, N_("Swipe"),
                  tr("The first DEM lies west of the line, and the second east of it."));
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
    const char* plain = tool.outline.empty() ? tr("All of it") : tr("The outline");
    label_before(tr("Within"));
    if (begin_choice("Within",
                     shortened(tool.within.empty() ? plain : short_name({tool.within.back()}), dp(110)))) {
        if (selectable(N_("All of it"))) {
            tool.outline.clear();
            tool.within.clear();
        }
        for (const LoadedVectors& vectors : card.model.terrain->vectors) {
            if (vectors.value && text_row(&vectors, shortened(short_name({vectors.input}), dp(220)))) {
                tool.outline.clear();
                tool.within = {vectors.input};
            }
        }
        if (selectable(N_("Add a Polygon File…"))) {
            card.actions.emplace_back(Command::OpenOutline);
        }
        ImGui::EndCombo();
    }
    if (draw_point_field(card, tr("Click an outline, or type a corner…"))) {
        tool.within.clear();
    }
    caution(tool.within.empty() ? "" : card.model.terrain->vectors_of(tool.within.back()).error);
}

void draw_shift(const ToolCard& card, const std::optional<Coregistration>& measured) {
    glm::dvec3& shift = card.scene.comparison.shift;
    const UnitFormatter formatter = card.formatter();
    const auto words = [&](const glm::dvec3& by) {
        const std::string x = formatter.elevation(std::abs(by.x));
        const std::string y = formatter.elevation(std::abs(by.y));
        const std::string z = formatter.elevation(std::abs(by.z));
        return tr("{}, {} and {}", by.x < 0 ? tr("{} west", x) : tr("{} east", x),
                  by.y < 0 ? tr("{} south", y) : tr("{} north", y),
                  by.z < 0 ? tr("{} down", z) : tr("{} up", z));
    };
    if (shift != glm::dvec3(0)) {
        caption(tr("A shift of {} is removed.", words(shift)));
        shift = button(N_("Put the Shift Back"), {split_width(1), 0}) ? glm::dvec3(0) : shift;
    } else if (measured && glm::length(measured->shift) >= 0.005 &&
               card.scene.other_dem.files != card.scene.dem.files) {
        caption(tr("Stable ground lies {}.", words(measured->shift)));
        shift = button(N_("Remove the Shift"), {split_width(1), 0}) ? measured->shift : shift;
        tooltip(tr("It is measured outside the outline. The NMAD there goes from {} to {}.",
                   formatter.elevation(measured->nmad_before), formatter.elevation(measured->nmad_after)));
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
    choose(N_("Against"), tool.against, kReferences);
    if (tool.against == Reference::OtherDem) {
        draw_pair(card);
    } else if (tool.against == Reference::Level) {
        const double start =
            before != tool.against ? std::round(dem.summary.usual.low + (span / 2)) : tool.reference_level;
        tool.reference_level = card.sliders
                                   .draw({.label = N_("Level"),
                                          .ends = {range.low, range.low + span},
                                          .limits = kLevelLimits,
                                          .help = tr("Ground above it is cut, and ground below it is fill.")},
                                         start, unit)
                                   .value_or(start);
    }
    draw_region(card);

    if (const auto& result = task.result().value) {
        const double reach =
            std::max({-result->binned.low, result->binned.high, 1e-3F}) / card.metric.elevation(1);
        double& threshold = card.scene.comparison.threshold;
        threshold = card.sliders
                        .draw({.label = N_("Threshold"),
                               .ends = {0, reach / 4},
                               .limits = kErrorLimits,
                               .help = tr("A smaller difference counts as no change.")},
                              threshold, unit)
                        .value_or(threshold);
        const auto rows = [&](const UnitFormatter& formatter) { return report_rows(*result, formatter); };
        draw_rows(rows(card.formatter()));
        draw_histogram(card, *result);
        const float half = split_width(2);
        save_button(card, task, N_("Save Map…"), half, tr("A GeoTIFF of the differences."));
        ImGui::SameLine();
        copy_button(card, rows, true, half);
    } else if (tool.against == Reference::Edge) {
        caption(tr("Draw an outline round the pile or the pit."));
    }
    if (tool.against == Reference::OtherDem && card.model.terrain->pair.value) {
        draw_shift(card, task.measured_shift());
    }
    draw_state(card, task.state());
}

} // namespace relievo::ui
