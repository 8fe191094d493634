#include "mesh/clipped_surface.hpp"

#include "core/heights.hpp"
#include "core/translation.hpp"
#include "mesh/constrained_delaunay.hpp"
#include "mesh/predicates.hpp"
#include "mesh/rims.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

/// More than rounding moves a point by.
constexpr int kClearance = 8;

Tin triangulate_once(const Rings& region, const Rings& creases,
                     std::span<const std::array<glm::ivec2, 2>> lines, const Progress& progress) {
    using Kind = ConstrainedDelaunay::Kind;
    const std::array kinds{std::pair(&region, Kind::Outline), std::pair(&creases, Kind::Crease)};
    std::vector<glm::ivec2> points;
    for (const auto& [rings, kind] : kinds) {
        std::ranges::for_each(
            *rings, [&](const Ring& ring) { points.insert(points.end(), ring.begin(), ring.end()); });
    }
    std::ranges::for_each(lines,
                          [&](const auto& line) { points.insert(points.end(), line.begin(), line.end()); });
    ConstrainedDelaunay mesh(std::move(points));
    for (const auto& [rings, kind] : kinds) {
        for (const Ring& ring : *rings) {
            progress.throw_if_cancelled();
            for (std::size_t i = 0; i < ring.size(); ++i) {
                mesh.constrain(ring[i], ring[(i + 1) % ring.size()], kind);
            }
        }
    }
    for (const auto& [from, to] : lines) {
        progress.throw_if_cancelled();
        mesh.constrain(from, to, Kind::Crease);
    }
    return mesh.inside();
}

/// A small square round each point that the rim passes twice.
Rings pinches_of(const Tin& tin, double reach) {
    const auto edges = rim_edges(tin);
    Rings squares;
    for (std::size_t i = 1; i < edges.size(); ++i) {
        if (edges[i].first == edges[i - 1].first) {
            const glm::dvec2 point = tin.points[edges[i].first];
            squares.push_back(rectangle_ring({point - reach, point + reach}));
        }
    }
    return squares;
}

} // namespace

Lattice::Lattice(glm::ivec2 size, glm::dvec2 cell)
    : unit(std::ldexp(1.0, std::ilogb(std::max(cell.x * (size.x - 1), cell.y * (size.y - 1))) - 20)),
      per_cell(cell / unit) {}

Rings Lattice::of(const Polygon& cells) const {
    Rings rings;
    for (const CellPoints& ring : cells) {
        std::ranges::transform(ring, std::back_inserter(rings.emplace_back()),
                               [&](glm::dvec2 cell) { return glm::ivec2(glm::round(cell * per_cell)); });
    }
    return rings;
}

Tin Lattice::of(Tin tin) const {
    std::ranges::for_each(tin.points,
                          [&](glm::ivec2& point) { point = glm::round(glm::dvec2(point) * per_cell); });
    tin.size = glm::ivec2(glm::round(glm::dvec2(tin.size - 1) * per_cell)) + 1;
    return tin;
}

Tin triangulate_region(Rings region, const Rings& creases, std::span<const std::array<glm::ivec2, 2>> lines,
                       const Progress& progress) {
    constexpr int kMaxTries = 8;
    for (int tries = 0; tries < kMaxTries; ++tries) {
        Tin tin = region.empty() ? Tin() : triangulate_once(region, creases, lines, progress);
        const Rings pinches = pinches_of(tin, kClearance << tries);
        if (pinches.empty()) {
            return tin;
        }
        region = difference_of(even_odd(region), pinches);
    }
    throw Error(tr("This outline is too tangled to be triangulated."));
}

ClippedSurface::ClippedSurface(Tin tin)
    : tin_(std::move(tin)), buckets_(glm::ivec2(1 + static_cast<int>(std::sqrt(tin_.corners.size() / 24)))) {
    for (unsigned first = 0; first < tin_.corners.size(); first += 3) {
        const auto at = [&](unsigned corner) { return tin_.points[tin_.corners[first + corner]]; };
        const glm::ivec2 low = bucket_of(glm::min(glm::min(at(0), at(1)), at(2)) - kClearance);
        const glm::ivec2 high = bucket_of(glm::max(glm::max(at(0), at(1)), at(2)) + kClearance);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                buckets_(x, y).push_back(first);
            }
        }
    }
}

glm::ivec2 ClippedSurface::bucket_of(glm::ivec2 point) const {
    return glm::clamp(glm::ivec2(glm::dvec2(point) / glm::dvec2(tin_.size) * glm::dvec2(buckets_.size())),
                      glm::ivec2(0), buckets_.size() - 1);
}

Rings ClippedSurface::footprint() const {
    return even_odd(rings_of(tin_, rims_of(tin_)));
}

float ClippedSurface::height_at(glm::ivec2 point) const {
    // Rounding may have put the point just off every triangle, so the nearest counts.
    double nearest = std::numeric_limits<double>::infinity();
    double height = tin_.heights.front();
    for (const unsigned first : buckets_[bucket_of(point)]) {
        const auto at = [&](unsigned corner) {
            return tin_.points[tin_.corners[first + (corner % 3)]] - point;
        };
        const glm::dvec3 areas(turn(at(1), at(2)), turn(at(2), at(0)), turn(at(0), at(1)));
        double outside = 0;
        for (int i = 0; i < 3; ++i) {
            outside = areas[i] < 0
                          ? std::max(outside, -areas[i] / glm::length(glm::dvec2(at(i + 1) - at(i + 2))))
                          : outside;
        }
        const glm::dvec3 weights = glm::max(areas, 0.0);
        if (const double total = weights.x + weights.y + weights.z; outside < nearest && total > 0) {
            nearest = outside;
            const auto height_of = [&](unsigned corner) {
                return tin_.heights[tin_.corners[first + corner]];
            };
            height = glm::dot(weights / total, glm::dvec3(height_of(0), height_of(1), height_of(2)));
        }
        if (nearest == 0) {
            break;
        }
    }
    return static_cast<float>(height);
}

Tin ClippedSurface::piece(const Rings& region, const Rings& creases, const Progress& progress) const {
    const Bounds bounds = bounds_of(region);
    std::vector<std::array<glm::ivec2, 2>> lines;
    for (int edge = 0; edge < std::ssize(tin_.corners); ++edge) {
        const glm::ivec2 from = tin_.points[tin_.corners[edge]];
        const glm::ivec2 to = tin_.points[tin_.corners[next_edge(edge)]];
        // Each inner edge comes twice. An edge of the rim is part of the outline, or beyond it.
        if (tin_.corners[edge] < tin_.corners[next_edge(edge)] &&
            bounds.touches({glm::min(from, to), glm::max(from, to)})) {
            lines.push_back({from, to});
        }
    }
    Rings near;
    std::ranges::copy_if(creases, std::back_inserter(near),
                         [&](const Ring& ring) { return bounds.touches(bounds_of(Rings{ring})); });
    Tin part = triangulate_region(region, near, lines, progress);
    part.size = tin_.size;
    std::ranges::transform(part.points, std::back_inserter(part.heights),
                           [&](glm::ivec2 point) { return height_at(point); });
    return part;
}

void Step::add_creases(Rings& creases) const {
    for (const int distance : {-kClearance, kClearance}) {
        std::ranges::move(offset_by(region_, distance), std::back_inserter(creases));
    }
}

} // namespace relievo
