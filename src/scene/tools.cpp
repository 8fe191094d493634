#include "scene/tools.hpp"

#include <array>

namespace relievo {
namespace {

/// Null for a tool that has one point at most.
Points Inspection::* list_of(Tool tool) {
    constexpr std::array<Points Inspection::*, 5> kByTool{&Inspection::pins, &Inspection::path, nullptr,
                                                          nullptr, &Inspection::crop};
    return kByTool.at(static_cast<int>(tool));
}

Points points_of(const Inspection& inspection, Tool tool) {
    if (list_of(tool) != nullptr) {
        return inspection.*list_of(tool);
    }
    const auto& point = tool == Tool::Viewshed ? inspection.observer : inspection.flood_from;
    return point ? Points{*point} : Points();
}

void set_points(Inspection& inspection, Tool tool, Points points) {
    if (list_of(tool) != nullptr) {
        inspection.*list_of(tool) = std::move(points);
    } else {
        (tool == Tool::Viewshed ? inspection.observer : inspection.flood_from) =
            points.empty() ? std::nullopt : std::optional(points.back());
    }
}

} // namespace

std::size_t count_points(const Inspection& inspection, Tool tool) {
    return points_of(inspection, tool).size();
}

void put_point(Inspection& inspection, Handle handle, glm::dvec2 map) {
    Points points = points_of(inspection, handle.tool);
    (handle.index < points.size() ? points[handle.index] : points.emplace_back()) = map;
    set_points(inspection, handle.tool, std::move(points));
}

Handle add_point(Inspection& inspection, Tool tool, glm::dvec2 map) {
    if (tool == Tool::Export && inspection.crop.size() == 2) {
        inspection.crop.clear();
    }
    put_point(inspection, {tool, count_points(inspection, tool)}, map);
    return {tool, count_points(inspection, tool) - 1};
}

void remove_point(Inspection& inspection, Handle handle) {
    if (Points points = points_of(inspection, handle.tool); handle.index < points.size()) {
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(handle.index));
        set_points(inspection, handle.tool, handle.tool == Tool::Export ? Points() : std::move(points));
    }
}

} // namespace relievo
