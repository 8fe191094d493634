#pragma once

#include "core/texel_grid.hpp"
#include "terrain/lod/tile_key.hpp"

namespace relievo {

/// How the drape, the ground's colour, divides into tiles. Level 0 has the finest texels, and each level
/// above has texels of twice the size.
struct DrapeLayout {
    glm::ivec2 cells{2};
    glm::dvec2 density{1.0}; ///< Texels of level 0 to a cell.
    /// The outer corner of texel (0, 0), in cells, to line up with the pixels of an image. It is not past the
    /// first cell. Without one, texels subdivide the cells, and coarser ones are centred on the samples of
    /// their level.
    std::optional<glm::dvec2> corner;

    /// The level that the square's tile holds.
    [[nodiscard]] int level_of(const TileKey& key) const;

    /// The texels of that tile, apron included.
    [[nodiscard]] TexelGrid texels_of(const TileKey& key) const;

    [[nodiscard]] std::size_t bytes(const TileKey& key) const;

    bool operator==(const DrapeLayout&) const = default;
};

} // namespace relievo
