#include "core/round_step.hpp"
#include "ui/panels.hpp"
#include "ui/tools/tool_card.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace relievo::ui {
namespace {

using Sample = Profile::Sample;

/// Where distances and elevations go on screen.
struct Plot {
    ScreenRect area;
    double length;
    double low;
    double high;

    [[nodiscard]] float x(double distance) const {
        return area.origin.x + static_cast<float>(distance / length * area.size.x);
    }
    [[nodiscard]] float y(double elevation) const {
        return area.origin.y + static_cast<float>((high - elevation) / (high - low) * area.size.y);
    }
    [[nodiscard]] float bottom() const { return area.origin.y + area.size.y; }
};

void paint_axes(const Plot& plot, const UnitFormatter& formatter) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 rule = ImGui::GetColorU32(ImGuiCol_Separator);
    const double rise = round_step((plot.high - plot.low) / formatter.vertical().size / 2.2);
    const double first = std::ceil(plot.low / formatter.vertical().size / rise);
    for (int i = 0; (first + i) * rise * formatter.vertical().size <= plot.high; ++i) {
        const float y = std::round(plot.y((first + i) * rise * formatter.vertical().size));
        const std::string label =
            fmt::format("{:g}{}", ((first + i) * rise) + 0.0, formatter.vertical().symbol);
        list.AddLine({plot.area.origin.x, y}, {plot.x(plot.length), y}, rule);
        list.AddText({plot.area.origin.x - dp(6) - text_width(label), y - (ImGui::GetFontSize() / 2)},
                     kDimText, label.c_str());
    }
    const Unit unit = formatter.horizontal(plot.length / 2);
    const double run = round_step(plot.length / unit.size * std::min(dp(170) / plot.area.size.x, 1.0F));
    for (int i = 0; i * run * unit.size <= plot.length; ++i) {
        const float x = std::round(plot.x(i * run * unit.size));
        const std::string label = fmt::format("{:g}{}", i * run, i == 0 ? "" : unit.symbol);
        list.AddLine({x, plot.bottom()}, {x, plot.bottom() + dp(3)}, kDimText);
        list.AddText({std::min(x - (text_width(label) / 2), plot.x(plot.length) - text_width(label)),
                      plot.bottom() + dp(4)},
                     kDimText, label.c_str());
    }
}

/// A column of pixels at a time, so that a long profile keeps its peaks.
void paint_ground(const Plot& plot, const Profile& profile, double Sample::* height, Rgba colour) {
    std::vector<HeightRange> columns(static_cast<std::size_t>(plot.area.size.x) + 1);
    for (std::size_t i = 1; i < profile.samples.size(); ++i) {
        const Sample& from = profile.samples[i - 1];
        const Sample& to = profile.samples[i];
        const float left = plot.x(from.distance) - plot.area.origin.x;
        const float right = plot.x(to.distance) - plot.area.origin.x;
        for (auto column = static_cast<std::size_t>(left);
             column <= static_cast<std::size_t>(right) && column < columns.size(); ++column) {
            for (const std::size_t edge : {column, column + 1}) {
                const double part =
                    std::clamp((static_cast<float>(edge) - left) / std::max(right - left, 1e-9F), 0.0F, 1.0F);
                columns[column].include(
                    static_cast<float>(from.*height + ((to.*height - from.*height) * part)));
            }
        }
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::vector<ImVec2> line;
    for (std::size_t column = 0; column <= columns.size(); ++column) {
        if (column == columns.size() || columns[column].empty()) {
            list.AddPolyline(line.data(), static_cast<int>(line.size()), packed(colour), ImDrawFlags_None,
                             dp(3) / 2);
            line.clear();
            continue;
        }
        line.emplace_back(plot.area.origin.x + static_cast<float>(column), plot.y(columns[column].high));
        list.AddRectFilled(line.back(), {line.back().x + 1, plot.bottom()},
                           packed({glm::u8vec3(colour), 44}));
    }
}

/// Under the mouse, on the chart or on the terrain.
const Sample* pointed_at(const Context& context, const Profile& profile, const Plot& plot,
                         const ScreenRect& view) {
    const ImVec2 mouse = ImGui::GetMousePos();
    if (ImGui::IsWindowHovered()) {
        const double distance = (mouse.x - plot.area.origin.x) / plot.area.size.x * plot.length;
        return &*std::min(std::ranges::lower_bound(profile.samples, distance, {}, &Sample::distance),
                          profile.samples.end() - 1);
    }
    const auto& hovered = context.model.hovered;
    if (!hovered) {
        return nullptr;
    }
    const Sample& nearest = *std::ranges::min_element(
        profile.samples, {}, [&](const Sample& each) { return distance(each.cell, hovered->cell); });
    const auto at = project_ground(to_uv(nearest.cell, context.model.terrain->dem->size),
                                   context.model.collider, context.model.view);
    return at && glm::distance(*at, glm::dvec2(mouse.x - view.origin.x, mouse.y - view.origin.y)) < dp(30)
               ? &nearest
               : nullptr;
}

} // namespace

void draw_profile_chart(const ToolCard& card, const Profile& profile) {
    const ScreenRect& view = card.view;
    if (profile.elevations.empty() || profile.map_distance() <= 0 || view.size.x < dp(300) ||
        view.size.y < dp(440)) {
        return;
    }
    const Pane pane("##profile", view, {0, 1}, ImGuiWindowFlags_None);
    const UseFont small(Font::Small);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(view.size.x - legend_width(card) - dp(70), dp(120)), dp(130));
    ImGui::Dummy(size);
    const HeightRange range = profile.elevations;
    const double margin = std::max(range.span() / 10, 1e-3 * std::max(1.0F, std::abs(range.high)));
    const Plot plot{{{corner.x + dp(60), corner.y + dp(4)}, {size.x - dp(60), size.y - dp(20)}},
                    profile.map_distance(),
                    range.low - margin,
                    range.high + margin};
    const UnitFormatter formatter = card.formatter();
    paint_axes(plot, formatter);
    paint_ground(plot, profile, &Sample::elevation, MeasureTool::kInfo.colour);
    if (profile.paired) {
        paint_ground(plot, profile, &Sample::after, CompareTool::kInfo.colour);
        const ImVec2 key{plot.x(0) + dp(6), plot.bottom() - ImGui::GetFontSize() - dp(3)};
        ImGui::GetWindowDrawList()->AddText(key, packed(MeasureTool::kInfo.colour), tr("Before"));
        ImGui::GetWindowDrawList()->AddText({key.x + text_width(tr("Before")) + dp(10), key.y},
                                            packed(CompareTool::kInfo.colour), tr("After"));
    }

    const Sample* sample = pointed_at(card, profile, plot, view);
    if (sample == nullptr) {
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float x = plot.x(sample->distance);
    const bool known = !std::isnan(sample->elevation);
    const std::string elevation = known ? formatter.elevation(sample->elevation) : tr("no data");
    const std::string label =
        tr("{0} at {1}",
           std::isnan(sample->after) ? elevation
                                     : tr("{}, then {}", elevation, formatter.elevation(sample->after)),
           formatter.length(sample->distance));
    list.AddLine({x, corner.y}, {x, plot.bottom()}, kText);
    if (known) {
        list.AddCircleFilled({x, plot.y(sample->elevation)}, dp(4), kText);
    }
    paint_label(list,
                {x > plot.x(plot.length / 2) ? x - dp(10) - text_width(label) : x + dp(10), corner.y + dp(4)},
                label);
    if (const auto at = project_ground(to_uv(sample->cell, card.metric.dem().size), card.model.collider,
                                       card.model.view)) {
        paint_marker({*at, PointHandle(), elevation}, view, false);
    }
}

} // namespace relievo::ui
