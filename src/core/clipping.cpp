#include "core/clipping.hpp"

#include <clipper.hpp>
#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

namespace clipper = ClipperLib;

clipper::Paths to_clipper(const Rings& rings) {
    clipper::Paths paths(rings.size());
    for (std::size_t i = 0; i < rings.size(); ++i) {
        std::ranges::for_each(rings[i], [&](glm::ivec2 point) { paths[i].emplace_back(point.x, point.y); });
    }
    return paths;
}

Rings from_clipper(const clipper::Paths& paths) {
    Rings rings(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
        std::ranges::for_each(
            paths[i], [&](const clipper::IntPoint& point) { rings[i].emplace_back(point.X, point.Y); });
    }
    return rings;
}

Rings combined(clipper::ClipType operation, const Rings& a, const Rings& b,
               clipper::PolyFillType rule = clipper::pftNonZero) {
    clipper::Clipper engine;
    engine.AddPaths(to_clipper(a), clipper::ptSubject, true);
    engine.AddPaths(to_clipper(b), clipper::ptClip, true);
    clipper::Paths result;
    engine.Execute(operation, result, rule, rule);
    return from_clipper(result);
}

Rings offset_paths(clipper::ClipperOffset& engine, const Rings& paths, clipper::JoinType join,
                   clipper::EndType end, double distance) {
    engine.AddPaths(to_clipper(paths), join, end);
    clipper::Paths result;
    engine.Execute(result, distance);
    return from_clipper(result);
}

} // namespace

Rings even_odd(const Rings& rings) {
    return combined(clipper::ctUnion, rings, {}, clipper::pftEvenOdd);
}

Rings union_of(const Rings& a, const Rings& b) {
    return combined(clipper::ctUnion, a, b);
}

Rings intersection_of(const Rings& a, const Rings& b) {
    return combined(clipper::ctIntersection, a, b);
}

Rings difference_of(const Rings& a, const Rings& b) {
    return combined(clipper::ctDifference, a, b);
}

Rings offset_by(const Rings& region, double distance) {
    clipper::ClipperOffset engine(4);
    return offset_paths(engine, region, clipper::jtMiter, clipper::etClosedPolygon, distance);
}

Rings ribbons_along(const Rings& lines, double width) {
    clipper::ClipperOffset engine(2, width / 100);
    return offset_paths(engine, lines, clipper::jtRound, clipper::etOpenRound, width / 2);
}

Ring simplified(const Ring& line, double tolerance) {
    if (line.size() < 3) {
        return line;
    }
    Ring kept{line.front()};
    std::size_t from = 0;
    for (std::vector ends{line.size() - 1}; !ends.empty();) {
        const glm::dvec2 way = line[ends.back()] - line[from];
        std::pair<double, std::size_t> furthest{tolerance, 0};
        for (std::size_t i = from + 1; i < ends.back(); ++i) {
            const glm::dvec2 offset = line[i] - line[from];
            const double along =
                std::clamp(glm::dot(offset, way) / std::max(glm::dot(way, way), 1.0), 0.0, 1.0);
            furthest = std::max(furthest, {glm::distance(offset, way * along), i});
        }
        if (furthest.second != 0) {
            ends.push_back(furthest.second);
        } else {
            from = ends.back();
            ends.pop_back();
            kept.push_back(line[from]);
        }
    }
    return kept;
}

double area_of(const Ring& ring) {
    return clipper::Area(to_clipper({ring}).front());
}

Bounds bounds_of(const Rings& rings) {
    Bounds bounds;
    for (const Ring& ring : rings) {
        std::ranges::for_each(ring, [&](glm::dvec2 point) { bounds.include(point); });
    }
    return bounds;
}

Ring rectangle_ring(const Bounds& bounds) {
    const glm::ivec2 low = glm::round(bounds.low);
    const glm::ivec2 high = glm::round(bounds.high);
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

Rings transformed(Rings rings, glm::dvec2 scale, glm::dvec2 shift) {
    for (Ring& ring : rings) {
        std::ranges::for_each(
            ring, [&](glm::ivec2& point) { point = glm::round(glm::dvec2(point) * scale + shift); });
    }
    return rings;
}

RegionIndex::RegionIndex(const Rings& region) : bounds_(bounds_of(region)) {
    std::size_t edges = 0;
    std::ranges::for_each(region, [&](const Ring& ring) { edges += ring.size(); });
    bands_.resize(1 + static_cast<std::size_t>(4 * std::sqrt(edges)));
    for (const Ring& ring : region) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const auto [upper, lower] = std::ranges::minmax({ring[i], ring[(i + 1) % ring.size()]}, {},
                                                            [](glm::ivec2 point) { return point.y; });
            for (std::size_t band = band_of(upper.y); band <= band_of(lower.y); ++band) {
                bands_[band].emplace_back(upper, lower);
            }
        }
    }
}

std::size_t RegionIndex::band_of(int y) const {
    return static_cast<std::size_t>((y - bounds_.low.y) / (bounds_.size().y + 1) *
                                    static_cast<double>(bands_.size()));
}

bool RegionIndex::contains(glm::ivec2 point) const {
    const auto passes_to_the_east = [=](const auto& edge) {
        const auto [upper, lower] = edge;
        return upper.y <= point.y && point.y < lower.y &&
               std::int64_t{lower.x - upper.x} * (point.y - upper.y) >
                   std::int64_t{point.x - upper.x} * (lower.y - upper.y);
    };
    return bounds_.contains(point) &&
           std::ranges::count_if(bands_[band_of(point.y)], passes_to_the_east) % 2 == 1;
}

} // namespace relievo
