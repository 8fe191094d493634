#include "analysis/route.hpp"

#include "core/polygon.hpp"
#include "core/strings.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

Leg flat_leg(const GroundMetric& metric, CellPoint from, CellPoint to) {
    const glm::dvec2 way = (to - from) * metric.cell_size((from + to) / 2.0);
    return {glm::length(way), bearing_of(way)};
}

/// Evenly spaced along a geodesic, without its ends. None if a straight line will do.
CellPoints bends_of(const Globe& globe, CellPoint from, CellPoint to, const Leg& leg) {
    constexpr double kPieceMetres = 10'000;
    constexpr double kStraightCells = 0.02;
    const auto pieces = static_cast<int>(std::clamp(std::ceil(leg.length / kPieceMetres), 1.0, 1024.0));
    CellPoints bends = globe.divide(from, leg, distance(from, to) > 100 ? std::max(pieces, 8) : pieces);
    for (std::size_t i = 0; i < bends.size(); ++i) {
        const double fraction = static_cast<double>(i + 1) / static_cast<double>(bends.size() + 1);
        if (distance(bends[i], CellPoint(glm::mix<2, double>(from, to, fraction))) > kStraightCells) {
            return bends;
        }
    }
    return {};
}

void add_leg(Route& route, const GroundMetric& metric, CellPoint to) {
    const Route::Waypoint from = route.waypoints.back();
    const Globe* globe = metric.globe();
    const Leg geodesic = globe != nullptr ? globe->leg(from.cell, to) : Leg{.length = kVoid};
    const bool curved = std::isfinite(geodesic.length);
    const Leg& leg = route.legs.emplace_back(curved ? geodesic : flat_leg(metric, from.cell, to));
    CellPoints cells = curved ? bends_of(*globe, from.cell, to, leg) : CellPoints();
    const bool bent = !cells.empty();
    cells.push_back(to);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (std::isfinite(cells[i].x + cells[i].y)) {
            // The shortest way may leave a map of the world at one edge, and come back at the other.
            const double across = std::abs(cells[i].x - route.waypoints.back().cell.x);
            const bool jumps =
                bent && across > std::max(metric.dem().size.x, 4) / 2.0 &&
                across * metric.cell_size(cells[i]).y > 100 * leg.length / static_cast<double>(cells.size());
            route.waypoints.push_back({cells[i],
                                       from.distance + (leg.length * static_cast<double>(i + 1) /
                                                        static_cast<double>(cells.size())),
                                       !jumps});
        }
    }
}

double area_within(const GroundMetric& metric, const CellPoints& corners) {
    if (const double area = metric.globe() != nullptr ? metric.globe()->area(corners) : kVoid;
        std::isfinite(area)) {
        return area;
    }
    double twice = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        twice += glm::determinant(glm::dmat2(corners[i - 1] - corners[0], corners[i] - corners[0]));
    }
    const glm::dvec2 cell = metric.cell_size(corners[0]);
    return std::abs(twice) / 2 * cell.x * cell.y;
}

} // namespace

std::vector<CellPoints> Route::parts() const {
    std::vector<CellPoints> lines;
    for (const Waypoint& waypoint : waypoints) {
        (waypoint.joined ? lines.back() : lines.emplace_back()).push_back(waypoint.cell);
    }
    return lines;
}

Route route_along(const GroundMetric& metric, const MapPoints& path, const Progress& progress) {
    Route route;
    CellPoints corners;
    bool joined = false;
    for (const MapPoint point : path) {
        progress.throw_if_cancelled();
        if (point != kPathBreak) {
            const CellPoint cell = corners.emplace_back(metric.dem().georeference.cell_of(point));
            if (joined) {
                add_leg(route, metric, cell);
            } else {
                route.waypoints.push_back(
                    {cell, route.waypoints.empty() ? 0 : route.waypoints.back().distance, false});
            }
        }
        joined = point != kPathBreak;
        if (route.waypoints.size() > kMaxRoutePoints) {
            throw Error(tr("The path has more than {} bends.", with_thousands(kMaxRoutePoints)));
        }
    }
    constexpr std::size_t kMaxCorners = 2000;
    if (route.legs.size() > 1 && route.legs.size() + 1 == corners.size() && corners.size() <= kMaxCorners &&
        !crosses_itself(corners)) {
        route.area = area_within(metric, corners);
    }
    return route;
}

} // namespace relievo
