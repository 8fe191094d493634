#pragma once

#include <cstddef>

namespace relievo {

/// How the memory setting is shared out, in bytes.
struct MemoryBudget {
    std::size_t heights;      ///< The levels of the DEM that stay in memory.
    std::size_t image;        ///< The same for the images of all layers.
    std::size_t file_blocks;  ///< Decoded blocks of the files.
    std::size_t patch_tiles;  ///< Mesh vertices and errors.
    std::size_t relief_tiles; ///< Slope textures.
    std::size_t drape_tiles;  ///< Colour textures.
    std::size_t light_tiles;  ///< Horizon textures.
    std::size_t mask;         ///< Each of the viewshed and the flood.

    /// What a job that draws nothing has to work in.
    [[nodiscard]] constexpr std::size_t spare() const {
        return patch_tiles + relief_tiles + drape_tiles + light_tiles + (2 * mask);
    }

    [[nodiscard]] static constexpr MemoryBudget of(int mib) {
        const std::size_t percent = (static_cast<std::size_t>(mib) << 20U) / 100;
        return {.heights = 29 * percent,
                .image = 15 * percent,
                .file_blocks = 6 * percent,
                .patch_tiles = 4 * percent,
                .relief_tiles = 17 * percent,
                .drape_tiles = 11 * percent,
                .light_tiles = 8 * percent,
                .mask = 5 * percent};
    }
};

} // namespace relievo
