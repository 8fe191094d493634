#include "scene/tools.hpp"

#include <array>

namespace relievo {
namespace {

/// Null for a tool that has one point at most.
Points ToolInputs::* list_of(Tool tool) {
    constexpr std::array<Points ToolInputs::*, 5> kByTool{&ToolInputs::pins, &ToolInputs::path, nullptr,
                                                          nullptr, &ToolInputs::crop};
    return kByTool.at(static_cast<int>(tool));
}

Points points_of(const ToolInputs& tools, Tool tool) {
    if (list_of(tool) != nullptr) {
        return tools.*list_of(tool);
    }
    const auto& point = tool == Tool::Viewshed ? tools.observer : tools.flood_from;
    return point ? Points{*point} : Points();
}

void set_points(ToolInputs& tools, Tool tool, Points points) {
    if (list_of(tool) != nullptr) {
        tools.*list_of(tool) = std::move(points);
    } else {
        (tool == Tool::Viewshed ? tools.observer : tools.flood_from) =
            points.empty() ? std::nullopt : std::optional(points.back());
    }
}

} // namespace

std::size_t count_points(const ToolInputs& tools, Tool tool) {
    return points_of(tools, tool).size();
}

void put_point(ToolInputs& tools, PointHandle handle, glm::dvec2 map) {
    Points points = points_of(tools, handle.tool);
    (handle.index < points.size() ? points[handle.index] : points.emplace_back()) = map;
    set_points(tools, handle.tool, std::move(points));
}

PointHandle add_point(ToolInputs& tools, Tool tool, glm::dvec2 map) {
    if (tool == Tool::Export && tools.crop.size() == 2) {
        tools.crop.clear();
    }
    put_point(tools, {tool, count_points(tools, tool)}, map);
    return {tool, count_points(tools, tool) - 1};
}

void remove_point(ToolInputs& tools, PointHandle handle) {
    if (Points points = points_of(tools, handle.tool); handle.index < points.size()) {
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(handle.index));
        set_points(tools, handle.tool, handle.tool == Tool::Export ? Points() : std::move(points));
    }
}

} // namespace relievo
