#include "analysis/probe.hpp"

#include "core/error.hpp"
#include "geo/geodesy.hpp"
#include "scene/coordinates.hpp"
#include "scene/tools/tool_inputs.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

/// The rise per cell to the east and south. Horn, "Hill Shading and the Reflectance Map". Beside a void or an
/// edge, each line of three uses the cells that it has.
glm::dvec2 horn_gradient(const Grid<float>& around) {
    glm::dvec2 gradient(0);
    for (const int axis : {0, 1}) {
        const Grid<float> lines = axis == 0 ? around : transposed(around);
        double weights = 0;
        for (int i = 0; i < 3; ++i) {
            if (const auto line = lines.row(i); !is_void(line[1]) && count_voids(line) < 2) {
                const double weight = i == 1 ? 2 : 1;
                gradient[axis] += weight * slope_at(line[0], line[1], line[2], 1, 1);
                weights += weight;
            }
        }
        gradient[axis] /= std::max(weights, 1.0);
    }
    return gradient;
}

} // namespace

Probe::Probe(const Georeference& place) : place_(place) {
    try {
        if (const auto globe = globe_of(place)) {
            from_globe_.emplace(*globe, place);
            to_globe_.emplace(place, *globe);
        }
    } catch (const Error&) {
        from_globe_.reset(); // Map coordinates still work.
    }
}

ProbeResult Probe::read(const GroundMetric& metric, CellPoint cell) const {
    const Dem& dem = metric.dem();
    const glm::ivec2 centre = dem.nearest_cell(cell);
    const CellRect present = CellRect{centre - 1, centre + 2}.clipped(full_rect(dem.size));
    Grid<float> around({3, 3}, kVoid);
    around.paste(dem.read(0, present), full_rect(present.size()), present.begin - centre + 1);

    ProbeResult reading{
        .map = place_.to_map(cell), .elevation = metric.elevation(around(1, 1)), .slope = kVoid};
    if (const glm::dvec2 angles = to_globe_ ? (*to_globe_)(cell) : glm::dvec2(kVoid); !std::isnan(angles.x)) {
        reading.longitude_latitude = angles;
    }
    if (!is_void(around(1, 1))) {
        const glm::dvec2 rise =
            horn_gradient(around) * metric.rise() / glm::max(metric.cell_size(centre), 1e-12);
        reading.slope = glm::degrees(std::atan(glm::length(rise)));
        if (reading.slope > 0) {
            reading.aspect = std::fmod(glm::degrees(std::atan2(-rise.x, rise.y)) + 360, 360);
        }
    }
    return reading;
}

MapPoint Probe::find(std::string_view typed) const {
    const TypedPoint point = parse_coordinates(typed);
    const glm::dvec2 swapped(point.values.y, point.values.x);
    const auto on_globe = [&](glm::dvec2 angles) {
        return from_globe_ && std::abs(angles.y) <= 90 && std::abs(angles.x) <= 360 ? (*from_globe_)(angles)
                                                                                    : glm::dvec2(kVoid);
    };
    CellPoints cells;
    if (point.form == TypedPoint::Form::LongitudeLatitude && !from_globe_) {
        throw Error("This DEM has no latitude or longitude.");
    }
    if (point.form != TypedPoint::Form::LongitudeLatitude && !place_.degrees) {
        cells = {place_.cell_of(MapPoint(point.values))};
    }
    cells.emplace_back(on_globe(point.values));
    if (point.form == TypedPoint::Form::Plain) {
        cells.emplace_back(on_globe(swapped));
    }
    std::erase_if(cells, [&](CellPoint cell) { return !place_.footprint().contains(cell); });
    if (cells.empty()) {
        throw Error("That is not on this DEM.");
    }
    if (distance(cells.front(), cells.back()) > 0.5) {
        throw Error("That could be two places: add N or S, and E or W.");
    }
    return place_.to_map(cells.front());
}

ReportRows report_rows(const ProbeResult& reading, const Georeference& place,
                       const UnitFormatter& formatter) {
    ReportRows lines;
    if (!place.degrees) {
        const int decimals = place.located && place.map_cell().x < 1 ? 2 : 1;
        lines = {{place.located ? "X" : "Column", fmt::format("{:.{}f}", reading.map.x, decimals)},
                 {place.located ? "Y" : "Row", fmt::format("{:.{}f}", reading.map.y, decimals)}};
    }
    if (const auto angles = reading.longitude_latitude) {
        lines.emplace_back("Latitude",
                           fmt::format("{:.6f}° {}", std::abs(angles->y), angles->y < 0 ? 'S' : 'N'));
        lines.emplace_back("Longitude",
                           fmt::format("{:.6f}° {}", std::abs(angles->x), angles->x < 0 ? 'W' : 'E'));
    }
    const bool known = !std::isnan(reading.elevation);
    lines.emplace_back("Elevation", known ? formatter.elevation(reading.elevation) : "no data");
    lines.emplace_back("Slope", known ? fmt::format("{:.1f}°", reading.slope) : "no data");
    constexpr std::array kWinds{"N", "NE", "E", "SE", "S", "SW", "W", "NW", "N"};
    const std::string no_aspect = known ? "level" : "no data";
    lines.emplace_back("Aspect", reading.aspect ? fmt::format("{:.0f}° {}", *reading.aspect,
                                                              kWinds.at(std::lround(*reading.aspect / 45)))
                                                : no_aspect);
    return lines;
}

} // namespace relievo
