#pragma once

#include "core/tasks/progress.hpp"
#include "terrain/ground_metric.hpp"

namespace relievo {

/// A path laid on a DEM's grid, in a GroundMetric's units. On a planet its legs are geodesics, with bearings
/// from true north. On a flat map they are straight, with bearings from the grid's.
struct Route {
    struct Waypoint {
        CellPoint cell;
        double distance;
        bool joined; ///< Whether the route runs straight here from the one before, and does not jump.
    };

    std::vector<Waypoint> waypoints;
    std::vector<Leg> legs;
    std::optional<double>
        area; ///< That it encloses once its ends are joined, if that makes a simple polygon.

    /// Those that are drawn as one line.
    [[nodiscard]] std::vector<CellPoints> parts() const;
};

inline constexpr std::size_t kMaxRoutePoints = 2'000'000;

/// Nothing is added for the distance across a kPathBreak. Throws an Error past kMaxRoutePoints.
[[nodiscard]] Route route_along(const GroundMetric& metric, const MapPoints& path,
                                const Progress& progress = {});

} // namespace relievo
