// Exact tests on points with whole coordinates, and the half-edges of triangles that are stored in threes.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace relievo {

/// The twin of a half-edge that has no triangle beyond it.
inline constexpr int kHull = -1;

[[nodiscard]] inline int next_edge(int edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

[[nodiscard]] inline int previous_edge(int edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

/// Positive if `b` turns anticlockwise from `a`, with y running south.
[[nodiscard]] inline std::int64_t turn(glm::ivec2 a, glm::ivec2 b) {
    return (std::int64_t{a.y} * b.x) - (std::int64_t{a.x} * b.y);
}

/// Whether the origin is inside the circle through three anticlockwise points.
[[nodiscard]] inline bool encircles_origin(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c) {
    const auto lifted = [](glm::ivec2 p) {
        return __int128_t{(std::int64_t{p.x} * p.x) + (std::int64_t{p.y} * p.y)};
    };
    return (lifted(a) * turn(b, c)) + (lifted(b) * turn(c, a)) + (lifted(c) * turn(a, b)) > 0;
}

} // namespace relievo
