#include "scene/tools/tool_inputs.hpp"

#include <functional>

namespace relievo {

namespace {

// A tool holds a list of points, or at most one.

std::span<const glm::dvec2> as_span(const Points& points) {
    return points;
}

std::span<const glm::dvec2> as_span(const std::optional<glm::dvec2>& point) {
    return point ? std::span(&*point, 1) : std::span<const glm::dvec2>();
}

void assign(Points& field, const Points& points) {
    field = points;
}

void assign(std::optional<glm::dvec2>& field, const Points& points) {
    field = points.empty() ? std::nullopt : std::optional(points.back());
}

void edit_points(ToolInputs& tools, Tool tool, const std::function<void(Points&)>& edit) {
    const auto before = points_of(tools, tool);
    Points points(before.begin(), before.end());
    edit(points);
    ToolInputs::for_each([&]<class T>(Tool each) {
        if (each == tool) {
            assign(tools.*T::kPoints, points);
        }
    });
}

} // namespace

std::span<const glm::dvec2> points_of(const ToolInputs& tools, Tool tool) {
    std::span<const glm::dvec2> points;
    ToolInputs::for_each(
        [&]<class T>(Tool each) { points = each == tool ? as_span(tools.*T::kPoints) : points; });
    return points;
}

void put_point(ToolInputs& tools, PointHandle handle, glm::dvec2 map) {
    edit_points(tools, handle.tool, [&](Points& points) {
        (handle.index < points.size() ? points[handle.index] : points.emplace_back()) = map;
    });
}

PointHandle add_point(ToolInputs& tools, Tool tool, glm::dvec2 map) {
    edit_points(tools, tool, [&](Points& points) {
        if (info_of(tool).shape == ToolInfo::Shape::Rectangle && points.size() == 2) {
            points.clear();
        }
        points.push_back(map);
    });
    return {tool, points_of(tools, tool).size() - 1};
}

void remove_point(ToolInputs& tools, PointHandle handle) {
    edit_points(tools, handle.tool, [&](Points& points) {
        if (handle.index >= points.size()) {
            return;
        }
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(handle.index));
        if (info_of(handle.tool).shape == ToolInfo::Shape::Rectangle) {
            points.clear();
        }
    });
}

} // namespace relievo
