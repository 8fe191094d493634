#pragma once

#include "scene/tool_inputs.hpp"

// Edits that the mouse and the panels make to an ToolInputs.

#include <cstdint>

namespace relievo {

enum class Tool : std::uint8_t { Probe, Measure, Viewshed, Flood, Export };

/// One of the points of an ToolInputs.
struct PointHandle {
    Tool tool = Tool::Probe;
    std::size_t index = 0;

    bool operator==(const PointHandle&) const = default;
};

[[nodiscard]] std::size_t count_points(const ToolInputs& tools, Tool tool);

/// Moves the point, or adds it if `handle` is one past the last.
void put_point(ToolInputs& tools, PointHandle handle, glm::dvec2 map);

/// What a click does: it adds a pin or a path's point, moves an observer or a flood's source, and starts or
/// ends a crop.
PointHandle add_point(ToolInputs& tools, Tool tool, glm::dvec2 map);

/// Does nothing if there is no such point.
void remove_point(ToolInputs& tools, PointHandle handle);

} // namespace relievo
