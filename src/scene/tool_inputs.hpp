#pragma once

#include "platform/paths.hpp"

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace relievo {

using Points = std::vector<glm::dvec2>;

/// How a viewshed looks. Lengths are metres, or scene units if the DEM's true scale is unknown.
struct ViewshedSettings {
    double observer_height = 2;
    double target_height = 0;
    std::optional<double> radius;
    bool curvature = true;
    double refraction = 1.0 / 7; ///< The share of the planet's curve that light follows.

    bool operator==(const ViewshedSettings&) const = default;
};

/// What the tools have marked. Points are map coordinates, so they outlast any change to how the DEM is read
/// or drawn.
struct ToolInputs {
    Points pins;
    Points path;
    std::optional<glm::dvec2> observer;
    ViewshedSettings sight;
    std::optional<glm::dvec2> flood_from; ///< Water then stands only where it connects to this.
    Points crop;                          ///< Two opposite corners of what to export.
    Paths overlays;

    bool operator==(const ToolInputs&) const = default;
};

} // namespace relievo
