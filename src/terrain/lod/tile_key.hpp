#pragma once

#include "core/geometry.hpp"

#include <glm/vec2.hpp>

#include <compare>

namespace relievo {

/// Quads along a patch's side. Small patches spend triangles only where the ground is rough.
inline constexpr int kPatchShift = 3;
inline constexpr int kPatchQuads = 1 << kPatchShift;
inline constexpr int kPatchRanks = kPatchQuads + 1;
inline constexpr int kPatchVertices = kPatchRanks * kPatchRanks;
inline constexpr int kPatchTriangles = 2 * kPatchQuads * kPatchQuads;

/// A square of the quadtree: that of a patch whose quads are 2^level cells wide. Every kind of tile is named
/// by the square that it covers. Levels go below 0 where a texture is finer than the DEM.
struct TileKey {
    int level = 0;
    int x = 0; ///< From the west.
    int y = 0; ///< From the north.

    /// The side, in cells.
    [[nodiscard]] double span() const {
        return level >= 0 ? kPatchQuads << level : static_cast<double>(kPatchQuads) / (1 << -level);
    }
    /// The north-west corner, in cells.
    [[nodiscard]] glm::dvec2 origin() const { return glm::dvec2(x, y) * span(); }

    /// The part of it that lies on a DEM of `cells`.
    [[nodiscard]] Bounds square(glm::ivec2 cells) const {
        return {origin(), glm::min(origin() + span(), glm::dvec2(cells - 1))};
    }

    /// Quadrants count west to east, then north to south.
    [[nodiscard]] TileKey child(int quadrant) const {
        return {level - 1, (2 * x) + (quadrant % 2), (2 * y) + (quadrant / 2)};
    }
    [[nodiscard]] int quadrant() const { return (x & 1) + (2 * (y & 1)); }
    [[nodiscard]] TileKey ancestor(int generations) const {
        return {level + generations, x >> generations, y >> generations};
    }

    auto operator<=>(const TileKey&) const = default;
};

/// A tile that a view uses. The most urgent is loaded first.
struct TileRequest {
    TileKey key;
    double priority = 0;
};

} // namespace relievo
