#include "io/formats/tables/survey_checks.hpp"

#include "io/heights/void_markers.hpp"
#include <glm/geometric.hpp>

namespace relievo {
namespace {

/// Around all but the outermost 2% on each side, and never 0, 0.
Bounds core_of(const TablePoints& points) {
    const std::size_t stride = 1 + (points.size() / 100'000);
    Bounds core;
    for (const int axis : {0, 1}) {
        std::vector<double> values;
        for (std::size_t i = 0; i < points.size(); i += stride) {
            if (points[i].place != glm::dvec2(0)) {
                values.push_back(points[i].place[axis]);
            }
        }
        if (values.size() < 8) {
            return {};
        }
        std::ranges::sort(values);
        const std::size_t outermost = std::max<std::size_t>(values.size() / 50, 1);
        core.low[axis] = values[outermost];
        core.high[axis] = values[values.size() - 1 - outermost];
    }
    return core;
}

/// The lowest or highest height, if it looks like a marker and lies apart from the rest by a third of their
/// range.
std::optional<float> outlying_marker(std::span<const float> heights) {
    const HeightRange all = range_of(heights);
    for (const float extreme : {all.low, all.high}) {
        HeightRange rest;
        std::size_t count = 0;
        for (const float height : heights) {
            rest.include(height != extreme ? height : kVoid);
            count += height != extreme && !is_void(height) ? 1 : 0;
        }
        if (looks_like_marker(extreme) && count >= 20 && 2 * count > heights.size() && rest.span() > 0 &&
            std::max(rest.low - extreme, extreme - rest.high) > rest.span() / 3) {
            return extreme;
        }
    }
    return std::nullopt;
}

} // namespace

AxisOrder axis_order_of(const TablePoints& points, std::optional<double> false_easting) {
    const Bounds bounds = bounds_of(points);
    const glm::dvec2 reach = glm::max(glm::abs(bounds.low), glm::abs(bounds.high));
    const bool close_together = bounds.size().x * bounds.size().y / static_cast<double>(points.size()) < 0.01;
    if (close_together && bounds.low != glm::dvec2(0) && std::min(reach.x, reach.y) <= 90 &&
        std::max(reach.x, reach.y) > 90 && std::max(reach.x, reach.y) <= 360) {
        return reach.x < reach.y ? AxisOrder::LatitudeFirst : AxisOrder::EastFirst;
    }
    if (close_together && std::max(reach.x, reach.y) <= 90 &&
        glm::length(bounds.centre()) > 10 * glm::length(bounds.size())) {
        return AxisOrder::EitherLatitude;
    }
    // A transverse Mercator zone keeps near its false easting, which may start with the number of the zone.
    const auto east_then_north = [&](double east, double north) {
        if (false_easting) {
            return *false_easting > 0 && std::abs(east - *false_easting) < 4e5 &&
                   std::abs(north - *false_easting) > 5e5;
        }
        return north > 1e6 && north < 1e7 && ((east > 1e5 && east < 9e5) || east > 1e7);
    };
    const glm::dvec2 centre = bounds.centre();
    if (east_then_north(centre.y, centre.x)) {
        return AxisOrder::NorthingFirst;
    }
    return east_then_north(centre.x, centre.y) ? AxisOrder::EastFirst : AxisOrder::Unknown;
}

TablePoints take_strays(TablePoints& points) {
    constexpr double kWidestGap = 8;
    Bounds reach;
    for (Bounds kept = core_of(points), before; kept != before;) {
        const double extent = std::max(kept.size().x, kept.size().y);
        reach = kept.grown(glm::dvec2(kWidestGap * extent));
        before = kept;
        for (const TablePoint& point : points) {
            if (reach.contains(point.place)) {
                kept.include(point.place);
            }
        }
    }
    TablePoints strays;
    if (!reach.empty() && reach.low != reach.high) {
        const auto is_stray = [&](const TablePoint& point) { return !reach.contains(point.place); };
        std::ranges::copy_if(points, std::back_inserter(strays), is_stray);
        std::erase_if(points, is_stray);
    }
    return strays;
}

void remove_void_points(TablePoints& points, std::optional<double> nodata, ImportNotes& notes) {
    std::vector<float> heights;
    VoidMarkers markers(nodata);
    const auto remove = [&] {
        heights.clear();
        std::ranges::transform(points, std::back_inserter(heights), &TablePoint::height);
        markers.remove_from(heights, std::nullopt, true);
    };
    remove();
    while (markers.keep_real_heights()) {
        remove();
    }
    if (const auto marker = nodata ? std::nullopt : outlying_marker(heights)) {
        markers.assume(*marker);
        remove();
    }
    markers.add_notes(notes);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i].height = heights[i];
    }
    std::erase_if(points, [](const TablePoint& point) { return is_void(point.height); });
}

} // namespace relievo
