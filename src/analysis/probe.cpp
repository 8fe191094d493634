#include "analysis/probe.hpp"

#include "analysis/gradient.hpp"
#include "core/error.hpp"
#include "geo/geodesy.hpp"
#include "scene/coordinates.hpp"
#include "scene/tools/tool_inputs.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

std::string reading_text(const LayerReading& reading, const UnitFormatter& formatter) {
    if (std::isnan(reading.value)) {
        return reading.text.empty() ? tr("no data") : reading.text;
    }
    return reading.is_height
               ? formatter.elevation(reading.value)
               : std::string(trimmed(
                     fmt::format("{:.{}g} {}", reading.value, formatter.is_precise() ? 8 : 5, reading.text)));
}

std::string aspect_text(std::optional<double> aspect, const UnitFormatter& formatter) {
    constexpr std::array kWinds{N_("N"),  N_("NE"), N_("E"),  N_("SE"), N_("S"),
                                N_("SW"), N_("W"),  N_("NW"), N_("N")};
    if (!aspect) {
        return tr("level");
    }
    return formatter.is_precise()
               ? formatter.angle(*aspect)
               : fmt::format("{:.0f}° {}", *aspect, tr(kWinds.at(std::lround(*aspect / 45))));
}

} // namespace

Probe::Probe(const Georeference& place) : place_(place) {
    try {
        if (const auto globe = geographic_grid(place)) {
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
    const Grid<float> around = with_margin(dem, {centre, centre + 1});

    ProbeResult reading{
        .map = place_.to_map(cell), .elevation = metric.elevation(around(1, 1)), .slope = kVoid};
    if (const glm::dvec2 angles = to_globe_ ? (*to_globe_)(cell) : glm::dvec2(kVoid); !std::isnan(angles.x)) {
        reading.longitude_latitude = angles;
    }
    if (!is_void(around(1, 1))) {
        const glm::dvec2 rise =
            horn_gradient(around, {1, 1}) * metric.rise() / glm::max(metric.cell_size(centre), 1e-12);
        reading.slope = slope_degrees(rise);
        reading.aspect = aspect_degrees(rise);
    }
    return reading;
}

CellPoints Probe::places_of(const TypedPoint& point) const {
    const auto on_globe = [&](glm::dvec2 angles) {
        return from_globe_ && std::abs(angles.y) <= 90 && std::abs(angles.x) <= 360 ? (*from_globe_)(angles)
                                                                                    : glm::dvec2(kVoid);
    };
    CellPoints cells;
    if (point.utm_zone != 0) {
        const auto zone = utm_grid(std::abs(point.utm_zone), point.utm_zone > 0, place_);
        cells.emplace_back(zone ? Reprojection(*zone, place_)(point.values)
                                : glm::dvec2(place_.cell_of(MapPoint(point.values))));
    } else if (point.form != TypedPoint::Form::LongitudeLatitude && !place_.degrees) {
        cells = {place_.cell_of(MapPoint(point.values))};
    }
    cells.emplace_back(on_globe(point.values));
    if (point.form == TypedPoint::Form::Plain) {
        cells.emplace_back(on_globe({point.values.y, point.values.x}));
    }
    std::erase_if(cells, [&](CellPoint cell) { return !place_.footprint().contains(cell); });
    return cells;
}

MapPoint Probe::find(std::string_view typed) const {
    const std::vector<TypedPoint> readings = parse_coordinates(typed);
    for (const TypedPoint& point : readings) {
        if (const CellPoints cells = places_of(point); !cells.empty()) {
            return distance(cells.front(), cells.back()) <= 0.5
                       ? place_.to_map(cells.front())
                       : throw Error(tr("That could be two places: add N or S, and E or W."));
        }
    }
    throw Error(readings.front().form == TypedPoint::Form::LongitudeLatitude && !from_globe_
                    ? tr("This DEM has no latitude or longitude.")
                    : tr("That is not on this DEM."));
}

ReportRows report_rows(const ProbeResult& reading, const Georeference& place,
                       const UnitFormatter& formatter) {
    ReportRows lines;
    const bool precise = formatter.is_precise();
    if (!place.degrees) {
        const int usual = place.located && place.map_cell().x < 1 ? 2 : 1;
        const int decimals = precise ? 3 : usual;
        lines = {{place.located ? "X" : tr_in("of cells", "Column"),
                  fmt::format("{:.{}f}", reading.map.x, decimals)},
                 {place.located ? "Y" : tr("Row"), fmt::format("{:.{}f}", reading.map.y, decimals)}};
    }
    if (const auto angles = reading.longitude_latitude) {
        const auto angle = [=](double degrees, std::string_view ways) {
            return precise ? fmt::format("{:.8f} °", degrees)
                           : fmt::format("{:.6f}° {}", std::abs(degrees), ways[degrees < 0 ? 1 : 0]);
        };
        lines.insert(lines.end(),
                     {{tr("Latitude"), angle(angles->y, "NS")}, {tr("Longitude"), angle(angles->x, "EW")}});
    }
    const bool known = !std::isnan(reading.elevation);
    lines.emplace_back(tr("Elevation"), known ? formatter.elevation(reading.elevation) : tr("no data"));
    lines.emplace_back(tr("Slope"), known ? formatter.angle(reading.slope) : tr("no data"));
    lines.emplace_back(tr("Aspect"), known ? aspect_text(reading.aspect, formatter) : tr("no data"));
    for (const LayerReading& layer : reading.layers) {
        lines.emplace_back(layer.name, reading_text(layer, formatter));
    }
    return lines;
}

} // namespace relievo
