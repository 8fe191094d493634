#include "mesh/delaunay.hpp"

#include "core/grid.hpp"
#include "mesh/predicates.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <span>
#include <tuple>

namespace relievo {

Delaunay::Delaunay(glm::ivec2 size)
    : points_{{0, 0}, {0, size.y - 1}, size - 1, {size.x - 1, 0}}, corners_{0, 1, 2, 2, 3, 0},
      twins_{kHull, kHull, 5, kHull, kHull, 2} {}

void Delaunay::reserve(std::size_t triangles) {
    points_.reserve(triangles);
    corners_.reserve(3 * triangles);
    twins_.reserve(3 * triangles);
    prefer_large_pages(points_.data(), points_.capacity() * sizeof(glm::ivec2));
    prefer_large_pages(corners_.data(), corners_.capacity() * sizeof(unsigned));
    prefer_large_pages(twins_.data(), twins_.capacity() * sizeof(int));
}

void Delaunay::prefetch(int later, int sooner) const {
    const auto fetch = [&](int edge) {
        __builtin_prefetch(&corners_[edge]);
        __builtin_prefetch(&twins_[edge]);
    };
    fetch(3 * later);
    for (int edge = 3 * sooner; edge < 3 * (sooner + 1); ++edge) {
        __builtin_prefetch(&points_[corners_[edge]]);
        fetch(std::max(twins_[edge], 0));
    }
}

int Delaunay::locate(glm::ivec2 point, int start) const {
    // In a Delaunay triangulation this walk cannot go round in circles.
    for (int edge = 3 * start, passed = 0; passed < 3; edge = next_edge(edge)) {
        ++passed;
        if (turn(start_of(edge) - point, start_of(next_edge(edge)) - point) < 0) {
            edge = twins_[edge];
            start = edge / 3;
            passed = 1;
        }
    }
    return start;
}

Delaunay::Side Delaunay::side(int edge) const {
    return {corners_[edge], corners_[next_edge(edge)], twins_[edge]};
}

void Delaunay::link(int edge, int twin) {
    twins_[edge] = twin;
    if (twin != kHull) {
        twins_[twin] = edge;
    }
}

void Delaunay::rebuild(int slot, const Side& outer, std::vector<int>& changed) {
    const int first = 3 * slot;
    corners_[first] = outer.from;
    corners_[first + 1] = outer.to;
    corners_[first + 2] = static_cast<unsigned>(points_.size() - 1);
    link(first, outer.twin);
    suspects_.push_back(slot);
    changed.push_back(slot);
}

void Delaunay::insert(glm::ivec2 point, int triangle, std::vector<int>& changed) {
    // The sides of the one or two triangles that the point is in, in order round it.
    std::array<Side, 4> sides{};
    std::array<int, 4> slots{triangle};
    int used = 0;
    int reused = 1;
    int split = kHull;
    for (int edge = 3 * triangle; edge < 3 * (triangle + 1); ++edge) {
        split = turn(start_of(edge) - point, start_of(next_edge(edge)) - point) == 0 ? edge : split;
    }
    const int entry = split == kHull ? 3 * triangle : split;
    sides[used++] = side(next_edge(entry));
    sides[used++] = side(previous_edge(entry));
    if (split == kHull) {
        sides[used++] = side(entry);
    } else if (const int twin = twins_[split]; twin != kHull) {
        sides[used++] = side(next_edge(twin));
        sides[used++] = side(previous_edge(twin));
        slots[reused++] = twin / 3;
    }

    points_.push_back(point);
    for (int i = reused; i < used; ++i) {
        slots.at(i) = count();
        corners_.resize(corners_.size() + 3);
        twins_.resize(corners_.size());
    }
    for (int i = 0; i < used; ++i) {
        rebuild(slots.at(i), sides.at(i), changed);
        link((3 * slots.at(i)) + 1, (3 * slots.at((i + 1) % used)) + 2);
    }
    if (used == 2) { // On the hull, the fan does not close.
        twins_[(3 * slots[1]) + 1] = twins_[(3 * slots[0]) + 2] = kHull;
    }
    restore_empty_circles(changed);
}

void Delaunay::restore_empty_circles(std::vector<int>& changed) {
    const glm::ivec2 newest = points_.back();
    while (!suspects_.empty()) {
        const int edge = 3 * suspects_.back();
        suspects_.pop_back();
        const int twin = twins_[edge];
        if (twin == kHull || !encircles_origin(start_of(twin) - newest, start_of(edge) - newest,
                                               start_of(previous_edge(twin)) - newest)) {
            continue;
        }
        const Side first = side(next_edge(twin));
        const Side second = side(previous_edge(twin));
        const int after = twins_[edge + 1];
        const int other = twin / 3;
        rebuild(edge / 3, first, changed);
        rebuild(other, second, changed);
        link(edge + 1, (3 * other) + 2);
        link((3 * other) + 1, after);
    }
}

Delaunay triangulate_points(glm::ivec2 size, std::vector<glm::ivec2> points) {
    // Random rounds of doubling size keep flips few, and an order within each keeps walks short. Amenta, Choi
    // and Rote, "Incremental Constructions con BRIO".
    std::ranges::shuffle(points, std::mt19937(1));
    for (std::size_t first = 1; first < points.size(); first *= 2) {
        const int band = 1 + static_cast<int>(4 * size.y / std::sqrt(static_cast<double>(first)));
        std::ranges::sort(std::span(points).subspan(first, std::min(first, points.size() - first)), {},
                          [=](glm::ivec2 point) {
                              return std::tuple(point.y / band, point.y / band % 2 == 0 ? point.x : -point.x,
                                                point.y);
                          });
    }
    Delaunay mesh(size);
    std::vector<int> changed{0};
    for (const glm::ivec2 point : points) {
        if (point % (size - 1) != glm::ivec2(0)) {
            const int triangle = mesh.locate(point, changed.back());
            changed.clear();
            mesh.insert(point, triangle, changed);
        }
    }
    return mesh;
}

} // namespace relievo
