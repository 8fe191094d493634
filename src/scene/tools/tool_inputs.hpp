#pragma once

#include "scene/tools/compare.hpp"
#include "scene/tools/export.hpp"
#include "scene/tools/flood.hpp"
#include "scene/tools/measure.hpp"
#include "scene/tools/probe.hpp"
#include "scene/tools/viewshed.hpp"

#include <array>
#include <functional>

namespace relievo {

/// The table of tools, in the order of the toolbar. docs/extending.md says how to add one.
using ToolInputs = ToolSet<ProbeTool, MeasureTool, ViewshedTool, FloodTool, CompareTool, ExportTool>;

template <class Wanted>
[[nodiscard]] constexpr Tool tool_of() {
    Tool found{};
    ToolInputs::for_each([&]<class T>(Tool tool) { found = std::is_same_v<T, Wanted> ? tool : found; });
    return found;
}

[[nodiscard]] constexpr std::array<Tool, ToolInputs::kInfos.size()> all_tools() {
    std::array<Tool, ToolInputs::kInfos.size()> tools{};
    ToolInputs::for_each([&]<class T>(Tool tool) { tools.at(static_cast<std::size_t>(tool)) = tool; });
    return tools;
}

[[nodiscard]] constexpr const ToolInfo& info_of(Tool tool) {
    return ToolInputs::kInfos.at(static_cast<std::size_t>(tool));
}

/// One of a tool's points.
struct PointHandle {
    Tool tool{};
    std::size_t index = 0;

    bool operator==(const PointHandle&) const = default;
};

/// Good until `tools` changes.
[[nodiscard]] std::span<const MapPoint> points_of(const ToolInputs& tools, Tool tool);

void edit_points(ToolInputs& tools, Tool tool, const std::function<void(MapPoints&)>& edit);

/// Moves the point, or adds it if `handle` is one past the last.
void put_point(ToolInputs& tools, PointHandle handle, MapPoint map);

/// What a click does. See ToolInfo::Shape.
PointHandle add_point(ToolInputs& tools, Tool tool, MapPoint map);

/// Does nothing if there is no such point.
void remove_point(ToolInputs& tools, PointHandle handle);

} // namespace relievo
