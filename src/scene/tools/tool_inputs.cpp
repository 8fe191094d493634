#include "scene/tools/tool_inputs.hpp"

#include <functional>
#include <utility>

namespace relievo {

namespace {

// A tool holds a list of points, or at most one.

std::span<const MapPoint> as_span(const MapPoints& points) {
    return points;
}

std::span<const MapPoint> as_span(const std::optional<MapPoint>& point) {
    return point ? std::span(&*point, 1) : std::span<const MapPoint>();
}

void assign(MapPoints& field, const MapPoints& points) {
    field = points;
}

void assign(std::optional<MapPoint>& field, const MapPoints& points) {
    field = points.empty() ? std::nullopt : std::optional(points.back());
}

} // namespace

std::span<const MapPoint> points_of(const ToolInputs& tools, Tool tool) {
    std::span<const MapPoint> points;
    ToolInputs::for_each(
        [&]<class T>(Tool each) { points = each == tool ? as_span(tools.*T::kPoints) : points; });
    return points;
}

void edit_points(ToolInputs& tools, Tool tool, const std::function<void(MapPoints&)>& edit) {
    const auto before = points_of(tools, tool);
    MapPoints points(before.begin(), before.end());
    edit(points);
    ToolInputs::for_each([&]<class T>(Tool each) {
        if (each == tool) {
            assign(tools.*T::kPoints, points);
        }
    });
}

void put_point(ToolInputs& tools, PointHandle handle, MapPoint map) {
    edit_points(tools, handle.tool, [&](MapPoints& points) {
        (handle.index < points.size() ? points[handle.index] : points.emplace_back()) = map;
    });
}

PointHandle add_point(ToolInputs& tools, Tool tool, MapPoint map) {
    edit_points(tools, tool, [&](MapPoints& points) { points.push_back(map); });
    return {tool, points_of(tools, tool).size() - 1};
}

void remove_point(ToolInputs& tools, PointHandle handle) {
    if (handle.tool == tool_of<ProbeTool>()) {
        for (auto& [index, name] : std::exchange(tools.pin_names, {})) {
            if (index != handle.index) {
                tools.pin_names[index - (index > handle.index ? 1 : 0)] = std::move(name);
            }
        }
    }
    edit_points(tools, handle.tool, [&](MapPoints& points) {
        if (handle.index >= points.size()) {
            return;
        }
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(handle.index));
    });
}

} // namespace relievo
