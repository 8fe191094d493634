#include "mesh/constrained_delaunay.hpp"

#include "core/translation.hpp"
#include "mesh/delaunay.hpp"
#include "mesh/predicates.hpp"

#include <random>

#include <glm/glm.hpp>

namespace relievo {

ConstrainedDelaunay::ConstrainedDelaunay(std::vector<glm::ivec2> points) {
    std::ranges::sort(points, {}, key_of);
    points.erase(std::ranges::unique(points).begin(), points.end());
    const Bounds bounds = bounds_of(Rings{points});
    origin_ = glm::ivec2(bounds.low) - 1;
    std::ranges::for_each(points, [&](glm::ivec2& point) { point -= origin_; });
    Delaunay::Parts parts = triangulate_points(glm::ivec2(bounds.size()) + 3, std::move(points)).take();
    points_ = std::move(parts.points);
    corners_ = std::move(parts.corners);
    twins_ = std::move(parts.twins);
    kinds_.resize(corners_.size(), Kind::Free);
    leaving_.resize(points_.size());
    for (int edge = 0; edge < std::ssize(corners_); ++edge) {
        leaving_[corners_[edge]] = edge;
    }
    indices_.reserve(points_.size());
    for (unsigned i = 0; i < points_.size(); ++i) {
        indices_.emplace(key_of(points_[i]), i);
    }
}

std::int64_t ConstrainedDelaunay::winding(unsigned a, unsigned b, unsigned c) const {
    return turn(points_[b] - points_[a], points_[c] - points_[a]);
}

unsigned ConstrainedDelaunay::end_of(int edge) const {
    return corners_[next_edge(edge)];
}

int ConstrainedDelaunay::edge_between(unsigned from, unsigned to) const {
    const bool reversed = from < 4; // There is no way round a corner of the box.
    int edge = leaving_[reversed ? to : from];
    while (end_of(edge) != (reversed ? from : to)) {
        edge = twins_[previous_edge(edge)];
    }
    return reversed ? twins_[edge] : edge;
}

/// Returns an edge of a triangle that holds the point: the one that it lies on, if there is one.
int ConstrainedDelaunay::locate(glm::ivec2 point, int edge) const {
    const auto side_of = [&](int each) {
        return turn(points_[corners_[each]] - point, points_[end_of(each)] - point);
    };
    // Among forced edges, a walk that always tried them in one order could go round in circles.
    for (std::minstd_rand random;;) {
        edge = random() % 2 == 0 ? edge : next_edge(edge);
        const std::array edges{edge, next_edge(edge), previous_edge(edge)};
        const auto* passed = std::ranges::find_if(edges, [&](int each) { return side_of(each) < 0; });
        if (passed == edges.end()) {
            return std::ranges::min(edges, {}, side_of);
        }
        edge = next_edge(twins_[*passed]);
    }
}

void ConstrainedDelaunay::set_triangle(int slot, const std::array<Side, 3>& sides) {
    for (int edge = 3 * slot; const Side& each : sides) {
        corners_[edge] = each.from;
        twins_[edge] = each.twin;
        kinds_[edge] = each.kind;
        leaving_[each.from] = edge;
        if (each.twin != kHull) {
            twins_[each.twin] = edge;
        }
        ++edge;
    }
}

void ConstrainedDelaunay::set_kind(int edge, Kind kind) {
    kinds_[edge] = kinds_[twins_[edge]] = kind;
}

void ConstrainedDelaunay::add_kind(int edge, Kind kind) {
    set_kind(edge, (kinds_[edge] == Kind::Outline) != (kind == Kind::Outline) ? Kind::Outline : Kind::Crease);
}

void ConstrainedDelaunay::flip(int edge) {
    const int twin = twins_[edge];
    const Side after = side(next_edge(edge));
    const Side before = side(previous_edge(edge));
    const Side twin_after = side(next_edge(twin));
    const Side twin_before = side(previous_edge(twin));
    const int one = edge / 3;
    const int other = twin / 3;
    set_triangle(one, {before, twin_after, {twin_before.from, (3 * other) + 2}});
    set_triangle(other, {twin_before, after, {before.from, (3 * one) + 2}});
}

void ConstrainedDelaunay::restore_empty_circles(std::vector<int> suspects) {
    while (!suspects.empty()) {
        const int edge = suspects.back();
        suspects.pop_back();
        const int twin = twins_[edge];
        if (twin == kHull || kinds_[edge] != Kind::Free) {
            continue;
        }
        const auto from_apex = [&](int each) {
            return points_[corners_[each]] - points_[corners_[previous_edge(twin)]];
        };
        if (encircles_origin(from_apex(edge), from_apex(next_edge(edge)), from_apex(previous_edge(edge)))) {
            flip(edge);
            suspects.insert(suspects.end(),
                            {edge / 3 * 3, (edge / 3 * 3) + 1, twin / 3 * 3, (twin / 3 * 3) + 1});
        }
    }
}

unsigned ConstrainedDelaunay::insert(glm::ivec2 point, int near_edge) {
    const auto [entry, is_new] = indices_.try_emplace(key_of(point), points_.size());
    const unsigned index = entry->second;
    if (!is_new) {
        return index;
    }
    const int edge = locate(point, near_edge);
    points_.push_back(point);
    leaving_.push_back(edge);

    // The sides of the one or two triangles that it lies in, in order round it.
    const bool splits = winding(corners_[edge], end_of(edge), index) == 0;
    const Kind split = splits ? kinds_[edge] : Kind::Free;
    const int twin = twins_[edge];
    std::vector sides{side(next_edge(edge)), side(previous_edge(edge)),
                      side(splits ? next_edge(twin) : edge)};
    const int first_new = static_cast<int>(corners_.size() / 3);
    std::vector slots{edge / 3, first_new, first_new + 1};
    if (splits) {
        sides.push_back(side(previous_edge(twin)));
        slots.push_back(twin / 3);
    }
    corners_.resize(corners_.size() + 6);
    twins_.resize(corners_.size());
    kinds_.resize(corners_.size());

    std::vector<int> suspects;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const std::size_t next = (i + 1) % sides.size();
        const std::size_t last = (i + sides.size() - 1) % sides.size();
        const auto spoke = [&](std::size_t to) { return to % 2 == 0 ? split : Kind::Free; };
        set_triangle(slots[i], {sides[i],
                                {sides[next].from, (3 * slots[next]) + 2, spoke(next)},
                                {index, (3 * slots[last]) + 1, spoke(i)}});
        suspects.push_back(3 * slots[i]);
    }
    restore_empty_circles(std::move(suspects));
    return index;
}

void ConstrainedDelaunay::constrain(glm::ivec2 from, glm::ivec2 to, Kind kind) {
    pending_ = {{indices_.at(key_of(from - origin_)), indices_.at(key_of(to - origin_)), kind}};
    // Edges that bend round each other have no proven end, though none has been seen to need more than a few
    // steps.
    for (std::size_t steps = 0; !pending_.empty(); ++steps) {
        if (steps > 1000 + (16 * corners_.size()) || steps > 4'000'000) {
            throw Error(tr("This outline is too tangled to be triangulated."));
        }
        const Segment segment = pending_.back();
        pending_.pop_back();
        if (segment.from != segment.to) {
            advance(segment);
        }
    }
}

void ConstrainedDelaunay::advance(const Segment& segment) {
    const auto [from, to, kind] = segment;
    int edge = leaving_[from];
    for (;; edge = twins_[previous_edge(edge)]) {
        const unsigned end = end_of(edge);
        const std::int64_t aside = winding(from, end, to);
        if (aside == 0 &&
            glm::dot(glm::dvec2(points_[end] - points_[from]), glm::dvec2(points_[to] - points_[from])) > 0) {
            add_kind(edge, kind);
            pending_.push_back({end, to, kind});
            return;
        }
        if (aside > 0 && winding(from, corners_[previous_edge(edge)], to) < 0) {
            break;
        }
    }
    // Each of these edges runs from the right of the segment to its left.
    std::vector<std::pair<unsigned, unsigned>> crossing;
    for (edge = next_edge(edge); kinds_[edge] == Kind::Free;) {
        crossing.emplace_back(corners_[edge], end_of(edge));
        const int twin = twins_[edge];
        const unsigned apex = corners_[previous_edge(twin)];
        if (winding(from, to, apex) == 0) {
            flip_away(std::move(crossing), {from, apex, kind});
            pending_.push_back({apex, to, kind});
            return;
        }
        edge = winding(from, to, apex) > 0 ? next_edge(twin) : previous_edge(twin);
    }
    split_at_crossing(segment, edge);
}

void ConstrainedDelaunay::split_at_crossing(const Segment& segment, int edge) {
    const Segment crossed{corners_[edge], end_of(edge), kinds_[edge]};
    const auto right = static_cast<double>(winding(segment.from, segment.to, crossed.from));
    const auto left = static_cast<double>(winding(segment.from, segment.to, crossed.to));
    const glm::dvec2 point =
        glm::mix(glm::dvec2(points_[crossed.from]), glm::dvec2(points_[crossed.to]), right / (right - left));
    set_kind(edge, Kind::Free);
    const unsigned middle = insert(glm::round(point), edge);
    for (const Segment& whole : {segment, crossed}) {
        pending_.insert(pending_.end(), {{middle, whole.to, whole.kind}, {whole.from, middle, whole.kind}});
    }
}

// Sloan, "A Fast Algorithm for Generating Constrained Delaunay Triangulations".
void ConstrainedDelaunay::flip_away(std::vector<std::pair<unsigned, unsigned>> crossing,
                                    const Segment& segment) {
    const auto side_of = [&](unsigned point) { return winding(segment.from, segment.to, point) <=> 0; };
    std::vector<std::pair<unsigned, unsigned>> made;
    while (!crossing.empty()) {
        for (const auto& [from, to] : std::exchange(crossing, {})) {
            const int edge = edge_between(from, to);
            const unsigned left = corners_[previous_edge(edge)];
            const unsigned right = corners_[previous_edge(twins_[edge])];
            if (winding(left, from, right) <= 0 || winding(right, to, left) <= 0) {
                crossing.emplace_back(from, to);
                continue;
            }
            flip(edge);
            const bool still =
                std::is_neq(side_of(left)) && std::is_neq(side_of(right)) && side_of(left) != side_of(right);
            (still ? crossing : made).emplace_back(left, right);
        }
    }
    add_kind(edge_between(segment.from, segment.to), segment.kind);
    std::vector<int> suspects;
    for (const auto& [from, to] : made) {
        if (std::max(from, to) >= 4) {
            suspects.push_back(edge_between(from, to));
        }
    }
    restore_empty_circles(std::move(suspects));
}

Tin ConstrainedDelaunay::inside() const {
    constexpr unsigned kUnused = -1;
    Tin tin;
    std::vector<unsigned> renumbered(points_.size(), kUnused);
    std::vector<bool> seen(corners_.size() / 3);
    std::vector reached{std::pair(leaving_[0] / 3, false)};
    seen[reached.front().first] = true;
    while (!reached.empty()) {
        const auto [triangle, within] = reached.back();
        reached.pop_back();
        for (int edge = 3 * triangle; edge < 3 * (triangle + 1); ++edge) {
            if (const int twin = twins_[edge]; twin != kHull && !seen[twin / 3]) {
                seen[twin / 3] = true;
                reached.emplace_back(twin / 3, within != (kinds_[edge] == Kind::Outline));
            }
            unsigned& index = renumbered[corners_[edge]];
            if (within && index == kUnused) {
                index = static_cast<unsigned>(tin.points.size());
                tin.points.push_back(points_[corners_[edge]] + origin_);
            }
            if (within) {
                tin.corners.push_back(index);
            }
        }
    }
    return tin;
}

} // namespace relievo
