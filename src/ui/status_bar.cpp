#include "geo/area.hpp"
#include "ui/commands.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

#include <cmath>

namespace relievo::ui {
namespace {

std::string position_of(const Georeference& place, CellPoint cell) {
    if (!place.located) {
        return tr("Column {:.0f}, row {:.0f}", std::abs(cell.x), std::abs(cell.y));
    }
    glm::dvec2 map = place.to_map(cell);
    if (place.crs == kWebMercator) { // Its metres tell nobody where they are.
        map = from_web_mercator(MapPoint(map));
    } else if (!place.degrees) {
        return fmt::format("X {:.1f}, Y {:.1f}", map.x, map.y);
    }
    const double longitude = std::remainder(map.x, 360);
    return fmt::format("{:.5f}° {}, {:.5f}° {}", std::abs(map.y), map.y < 0 ? 'S' : 'N', std::abs(longitude),
                       longitude < 0 ? 'W' : 'E');
}

std::string height_of(const Dem& dem, const HeightReadout::Reading& reading, Units units) {
    const double height = reading.height;
    const auto qualified = [&](const std::string& figure) {
        return reading.exact ? figure : tr("about {}", figure);
    };
    const Unit unit = height_unit(dem, units);
    if (std::isnan(height)) {
        return tr("No data");
    }
    if (dem.kind == HeightKind::Heightmap) {
        return tr("Grey {}", qualified(fmt::format("{:.4f}", height)));
    }
    return tr("Elevation {}",
              qualified(fmt::format("{:.{}f}{}", height / unit.size,
                                    dem.pyramid->stats().range.span() < 100 ? 2 : 1, unit.symbol)));
}

/// The exaggeration, and how high the camera is while it is over the terrain.
std::string scale_and_altitude(const ViewModel& model, Units units) {
    const Placement& placement = model.collider.placement;
    const Camera& camera = model.view.camera;
    std::string words;
    if (!camera.orthographic() && placement.scale > 0 &&
        Bounds{glm::dvec2(0), glm::dvec2(1)}.contains(placement.uv_at(camera.position))) {
        const Dem& dem = *model.terrain->dem;
        const bool measured = dem.kind == HeightKind::Measured;
        const Unit unit = measured ? height_unit(dem, units) : Unit{1, tr(" units")};
        const double altitude = (camera.position.y - model.collider.floor_under(camera.position)) /
                                (measured ? placement.scale * unit.size : 1);
        words = tr("{}{} above ground  ·  ",
                   altitude < 10 ? fmt::format("{:.2g}", altitude) : with_thousands(std::llround(altitude)),
                   unit.symbol);
    }
    if (placement.true_scale) {
        words += placement.scale == placement.true_scale
                     ? tr("True scale  ·  ")
                     : tr("Heights exaggerated {:.3g}×  ·  ", placement.exaggeration());
    }
    return words;
}

std::string_view activity(const ViewModel& model) {
    if (!model.read_failures.empty()) {
        return tr("Part of this view cannot be read. Trying again…");
    }
    if (model.rebuilding) {
        return tr("Building the grid…");
    }
    if (model.refining) {
        return tr("Refining…");
    }
    return model.offline ? tr("Working offline") : tr("F1 for shortcuts");
}

} // namespace

void draw_status_bar(const Context& context, const ToolPanel& tools, const ScreenRect& area) {
    const ViewModel& model = context.model;
    const UseFont small(Font::Small);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {dp(14), std::round((area.size.y - ImGui::GetFontSize()) / 2)});
    const Pane pane("##status bar", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();

    const float right =
        area.size.x - dp(14) - std::max(text_width(activity(model)), text_width(tr("F1 for shortcuts")));
    const auto hint = [&](const std::string& words, ImU32 colour) {
        fitted_text(words, right - dp(24), colour);
    };
    if (!model.confirmation.empty()) {
        text(shortened(model.confirmation, area.size.x - dp(180)), kAccent);
    } else if (tools.active) {
        const bool drawing = tools.drawing && tools.active == tool_of<ExportTool>();
        hint(tr("{}  ·  Delete removes  ·  Esc leaves",
                drawing ? tr("Click each corner  ·  Enter ends the outline")
                        : tr(info_of(*tools.active).hint)),
             kAccent);
        if (model.hovered && ImGui::GetItemRectMax().x + dp(220) < right) {
            ImGui::SameLine(0, dp(30));
            text(height_of(*model.terrain->dem, *model.hovered, context.scene.look.units));
        }
    } else if (model.walking) {
        hint(tr("Drag to look  ·  {} to walk  ·  Esc takes off", model.fly_keys), kAccent);
    } else if (model.hovered) {
        const Dem& dem = *model.terrain->dem;
        text(position_of(dem.georeference, model.hovered->cell));
        ImGui::SameLine(std::max(dp(210), ImGui::GetItemRectMax().x + dp(14)));
        text(height_of(dem, *model.hovered, context.scene.look.units));
    } else {
        hint(tr("Drag to orbit  ·  Shift+drag to pan  ·  Scroll to zoom  ·  {} to fly", model.fly_keys),
             kDimText);
    }
    if (const std::string words = scale_and_altitude(model, context.scene.look.units);
        right - text_width(words) > ImGui::GetItemRectMax().x + dp(20)) {
        ImGui::SameLine(right - text_width(words));
        text(words, kDimText);
    }
    ImGui::SameLine(right);
    text(activity(model), model.read_failures.empty() ? kDimText : kCaution);
    if (!model.read_failures.empty()) {
        name_item("read failure");
        tooltip(model.read_failures.front().message);
    }
}

} // namespace relievo::ui
