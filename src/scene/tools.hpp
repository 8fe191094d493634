#pragma once

#include "scene/inspection.hpp"

// Edits that the mouse and the panels make to an Inspection.

namespace relievo {

enum class Tool : std::uint8_t { Probe, Measure, Viewshed, Flood, Export };

/// One of the points of an Inspection.
struct Handle {
    Tool tool = Tool::Probe;
    std::size_t index = 0;

    bool operator==(const Handle&) const = default;
};

[[nodiscard]] std::size_t count_points(const Inspection& inspection, Tool tool);

/// Moves the point, or adds it if `handle` is one past the last.
void put_point(Inspection& inspection, Handle handle, glm::dvec2 map);

/// What a click does: it adds a pin or a path's point, moves an observer or a flood's source, and starts or
/// ends a crop.
Handle add_point(Inspection& inspection, Tool tool, glm::dvec2 map);

/// Does nothing if there is no such point.
void remove_point(Inspection& inspection, Handle handle);

} // namespace relievo
