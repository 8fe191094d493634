#pragma once

#include "core/heights.hpp"
#include "terrain/heights/pyramid.hpp"
#include "terrain/lod/tile_key.hpp"

#include <array>
#include <cstddef>

namespace relievo {

struct PatchStats {
    HeightRange bounds; ///< Of the cells and of the mesh. Empty if every cell is void.
    float error = 0;    ///< The furthest that a cell lies above or below the patch's triangles.
};

/// The vertex heights of a block of 4 x 4 patches, and how well each fits the DEM. Heights are unscaled, so
/// no slider makes a tile stale. Voids are filled: holes are cut when the mesh is shaded.
class PatchTile {
public:
    static constexpr int kDepth = 2;
    static constexpr int kPatches = 1 << kDepth;
    static constexpr int kQuads = kPatches * kPatchQuads;

    [[nodiscard]] static TileKey holding(const TileKey& patch) { return patch.ancestor(kDepth); }

    PatchTile(const Pyramid& pyramid, const TileKey& key, const std::stop_token& stop = {});

    [[nodiscard]] const PatchStats& stats(const TileKey& patch) const {
        return stats_[patch.y % kPatches][patch.x % kPatches];
    }

    /// `x` and `y` count the patch's vertices from its north-west corner.
    [[nodiscard]] float height(const TileKey& patch, int x, int y) const {
        return vertices_(((patch.x % kPatches) * kPatchQuads) + x, ((patch.y % kPatches) * kPatchQuads) + y);
    }

    [[nodiscard]] std::size_t bytes() const { return sizeof(*this) + vertices_.bytes(); }

private:
    Grid<float> vertices_;
    std::array<std::array<PatchStats, kPatches>, kPatches> stats_{};
};

} // namespace relievo
