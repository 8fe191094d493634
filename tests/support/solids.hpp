#pragma once

#include "mesh/solid.hpp"
#include "support/system.hpp"

#include <glm/glm.hpp>

#include <bit>
#include <cstring>

namespace relievo::test {

/// By position, as a slicer has them: each edge is used once each way, and no triangle has two corners in one
/// place.
inline bool is_closed(const Solid& solid) {
    using Position = std::array<float, 3>;
    std::vector<std::pair<Position, Position>> edges;
    for (std::size_t i = 0; i < solid.corners.size(); ++i) {
        const auto at = [&](std::size_t corner) {
            return std::bit_cast<Position>(solid.vertices[solid.corners[corner]]);
        };
        edges.emplace_back(at(i), at(i % 3 == 2 ? i - 2 : i + 1));
    }
    std::ranges::sort(edges);
    return !edges.empty() && std::ranges::adjacent_find(edges) == edges.end() &&
           std::ranges::all_of(edges, [&](const auto& edge) {
               return edge.first != edge.second &&
                      std::ranges::binary_search(edges, std::pair(edge.second, edge.first));
           });
}

inline double volume_of(const Solid& solid) {
    double volume = 0;
    for (std::size_t i = 0; i < solid.corners.size(); i += 3) {
        const auto at = [&](std::size_t k) { return glm::dvec3(solid.vertices[solid.corners[i + k]]); };
        volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
    }
    return volume;
}

inline Box box_of(const Solid& solid) {
    Box box{solid.vertices.front(), solid.vertices.front()};
    std::ranges::for_each(solid.vertices,
                          [&](glm::dvec3 at) { box = {glm::min(box.low, at), glm::max(box.high, at)}; });
    return box;
}

/// How far along the ray it passes through each triangle, in order.
inline std::vector<double> crossings_of(const Solid& solid, const Ray& ray) {
    std::vector<double> distances;
    for (std::size_t i = 0; i < solid.corners.size(); i += 3) {
        const auto at = [&](std::size_t k) { return glm::dvec3(solid.vertices[solid.corners[i + k]]); };
        const glm::dvec3 hit =
            glm::inverse(glm::dmat3(at(1) - at(0), at(2) - at(0), -ray.direction)) * (ray.origin - at(0));
        if (hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && std::isfinite(hit.z)) {
            distances.push_back(hit.z);
        }
    }
    std::ranges::sort(distances);
    return distances;
}

/// NaN where there is no solid.
inline double top_at(const Solid& solid, glm::dvec2 ground) {
    const std::vector<double> heights = crossings_of(solid, {{ground, 0}, {0, 0, 1}});
    return heights.empty() ? NAN : heights.back();
}

inline Solid read_stl(const std::string& file) {
    const std::string bytes = read_file(file);
    Solid solid;
    for (std::size_t record = 84; record + 50 <= bytes.size(); record += 50) {
        for (std::size_t corner = 1; corner <= 3; ++corner) {
            solid.corners.push_back(solid.vertices.size());
            std::memcpy(&solid.vertices.emplace_back().x, &bytes[record + (12 * corner)], 12);
        }
    }
    return solid;
}

} // namespace relievo::test
