#include "geo/area.hpp"

#include "core/error.hpp"
#include "geo/common_grid.hpp"
#include "geo/geodesy.hpp"
#include "geo/reprojection.hpp"

#include <glm/trigonometric.hpp>

#include <numbers>

namespace relievo {
namespace {

constexpr double kMetresADegree = 111'195;

/// A grid whose cells are degrees, and whose middle is at `longitude`.
Georeference degrees_near(const Georeference& place, double longitude) {
    auto grid = place.located && place.on_earth ? geographic_grid(place) : std::nullopt;
    if (!grid) {
        throw Error(
            tr("the DEM has no known place on Earth. If it has coordinates, name their system with --crs"));
    }
    grid->origin.x = longitude;
    return *grid;
}

} // namespace

glm::dvec2 to_web_map(glm::dvec2 degrees) {
    const double latitude = glm::radians(std::clamp(degrees.y, -kMercatorLatitude, kMercatorLatitude));
    return {(degrees.x / 360) + 0.5, 0.5 - (std::asinh(std::tan(latitude)) / (2 * std::numbers::pi))};
}

glm::dvec2 from_web_map(glm::dvec2 position) {
    return {(position.x - 0.5) * 360,
            glm::degrees(std::atan(std::sinh((0.5 - position.y) * 2 * std::numbers::pi)))};
}

Bounds to_web_map(const Bounds& area) {
    return {to_web_map(glm::dvec2(area.low.x, area.high.y)), to_web_map(glm::dvec2(area.high.x, area.low.y))};
}

Bounds from_web_map(const Bounds& part) {
    const double turns = std::floor(part.low.x);
    return {
        from_web_map(glm::dvec2(part.low.x - turns, std::min(part.high.y, 1.0))),
        from_web_map(glm::dvec2(std::min(part.high.x, part.low.x + 1) - turns, std::max(part.low.y, 0.0)))};
}

MapPoint to_web_mercator(glm::dvec2 degrees) {
    return MapPoint((to_web_map(degrees) - 0.5) * glm::dvec2(2, -2) * kMercatorReach);
}

glm::dvec2 from_web_mercator(MapPoint metres) {
    return from_web_map(glm::dvec2(metres) / (glm::dvec2(2, -2) * kMercatorReach) + 0.5);
}

glm::dvec2 size_in_metres(const Bounds& area) {
    return area.size() * kMetresADegree * glm::dvec2(std::cos(glm::radians(area.centre().y)), 1);
}

Bounds area_around(glm::dvec2 centre, glm::dvec2 size_m) {
    const glm::dvec2 degree = size_in_metres({centre - 0.5, centre + 0.5});
    return from_web_map(to_web_map(Bounds{centre, centre}.grown(size_m / degree / 2.0)));
}

Bounds rounded_area(const Bounds& area) {
    const double steps = std::pow(
        10, std::clamp(std::round(3 - std::log10(std::min(area.size().x, area.size().y))), 2.0, 9.0));
    return {glm::round(area.low * steps) / steps, glm::round(area.high * steps) / steps};
}

Bounds area_of(const Georeference& place) {
    const double middle = Reprojection(place, degrees_near(place, 0))(place.footprint().centre()).x;
    Bounds area = outline_in(degrees_near(place, middle), place, place.footprint());
    if (area.empty() || !std::isfinite(middle)) {
        throw Error(tr("the DEM's georeferencing places it nowhere on Earth"));
    }
    const double east = middle - (360 * std::floor((area.low.x + middle + 180) / 360));
    return {area.low + glm::dvec2(east, 0), area.high + glm::dvec2(east, 0)};
}

Bounds cells_of_area(const Georeference& place, const Bounds& area) {
    Bounds cells;
    if (place.crs == kWebMercator) { // PROJ would break it at the date line.
        for (const glm::dvec2 corner : {area.low, area.high}) {
            cells.include(place.to_cell(to_web_mercator(corner)));
        }
        return cells;
    }
    const double turns = place.degrees ? place.wrapped(MapPoint(area.centre())).x - area.centre().x : 0;
    return outline_in(place, degrees_near(place, turns), area);
}

} // namespace relievo
