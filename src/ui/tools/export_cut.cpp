// The part of the Export card that crops and cuts.
#include "scene/options/parse.hpp"
#include "terrain/cut.hpp"
#include "ui/tools/tool_card.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void draw_shape_choice(const ToolCard& card) {
    ExportTool& tool = card.scene.tools;
    const auto* named = std::ranges::find(kCutShapes, tool.cut, &Named<CutShape>::value);
    const std::string other = tool.cut == CutShape::File ? short_name(tool.cut_file) : tr("Drawn");
    label_before(tr("Cut to"));
    if (!begin_choice("Cut to", named != kCutShapes.end() ? tr(named->label) : other)) {
        return;
    }
    const auto choose_shape = [&](CutShape shape) {
        tool.set_cut(shape);
        card.panel.drawing = shape == CutShape::Drawn;
        card.panel.selected.reset();
    };
    for (const Named<CutShape>& shape : kCutShapes) {
        if (selectable(shape.label, &shape == named)) {
            choose_shape(shape.value);
        }
    }
    if (selectable(N_("Draw on the Ground"))) {
        choose_shape(CutShape::Drawn);
    }
    for (const LoadedVectors& vectors : card.model.terrain->vectors) {
        if (vectors.value && vectors.value->has_polygons &&
            text_row(&vectors, shortened(short_name({vectors.input}), dp(220)))) {
            choose_shape(CutShape::File);
            tool.cut_file = {vectors.input};
        }
    }
    if (selectable(N_("A Polygon File…"))) {
        card.actions.emplace_back(Command::OpenCut);
    }
    ImGui::EndCombo();
}

void draw_drawing_buttons(const ToolCard& card) {
    MapPoints& corners = card.scene.tools.cut_corners;
    bool& drawing = card.panel.drawing;
    const float half = split_width(2);
    if (button(N_("Another Ring"), {half, 0})) {
        corners.insert(corners.end(), corners.empty() || corners.back() == kPathBreak ? 0 : 1, kPathBreak);
        drawing = true;
    }
    tooltip(tr("Inside the last it makes a hole, and beside it another part."));
    ImGui::SameLine();
    ImGui::BeginDisabled(!drawing);
    if (button(N_("Done"), {half, 0}) || (key_pressed(ImGuiKey_Enter) && !ImGui::GetIO().WantTextInput)) {
        drawing = false;
    }
    ImGui::EndDisabled();
    if (drawing) {
        caption(tr("Click each corner. Delete takes the last one back."));
    } else if (!corners.empty() && corners.back() == kPathBreak) {
        corners.pop_back();
    }
}

/// One corner in any form that the probe takes, or both as X,Y,X,Y. With nothing, there is no crop.
void take_corner(const ToolCard& card, std::size_t corner, const MapPoints& whole) {
    MapPoints& crop = card.scene.tools.crop;
    const std::string& typed = card.panel.typed;
    card.panel.error.clear();
    try {
        if (trimmed(typed).empty()) {
            crop.clear();
        } else if (split(typed, ",").size() == 4 && typed.find(", ") == std::string::npos) {
            crop = parse_path(typed);
        } else if (const auto& probe = card.model.tools->probe()) {
            const MapPoint point = probe->find(typed);
            crop = crop.size() == 2 ? crop : whole;
            crop[corner] = point;
        }
    } catch (const UsageError&) {
        card.panel.error = tr("Type a corner as X,Y, or both as X,Y,X,Y.");
    } catch (const Error& error) {
        card.panel.error = error.what();
    }
}

void draw_crop_fields(const ToolCard& card) {
    const Georeference& place = card.metric.dem().georeference;
    const MapPoints whole{place.to_map({0, 0}), place.to_map(CellPoint(place.size - 1))};
    const MapPoints crop = card.scene.tools.crop;
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(place.map_cell().x))), 0, 7);
    const auto shown = [&](MapPoint map) {
        return fmt::format("{1:.{0}f}, {2:.{0}f}", decimals, map.x, map.y);
    };
    const UseFont small(Font::Small);
    for (std::size_t corner = 0; const char* label : {N_("Crop from"), N_("Crop to")}) {
        if (const auto typed =
                text_field(label, crop.size() == 2 ? shown(crop[corner]) : "", shown(whole[corner]))) {
            card.panel.typed = *typed;
        }
        if (ImGui::IsItemDeactivatedAfterEdit()) {
            take_corner(card, corner, whole);
        }
        tooltip(tr("A corner: X and Y, or latitude and longitude. Or drag on the terrain."));
        ++corner;
    }
    caution(card.panel.error);
}

} // namespace

void draw_cut_controls(const ToolCard& card) {
    ExportTool& tool = card.scene.tools;
    card.panel.drawing &= tool.cut == CutShape::Drawn;
    draw_shape_choice(card);
    if (tool.cut == CutShape::Drawn) {
        draw_drawing_buttons(card);
    }
    draw_crop_fields(card);
    if (!tool.crop.empty() && button(N_("Clear Crop"), {split_width(1), 0})) {
        tool.crop.clear();
        card.panel.error.clear();
    }
}

} // namespace relievo::ui
