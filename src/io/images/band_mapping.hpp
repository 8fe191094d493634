#pragma once

#include "io/raster.hpp"

#include <memory>
#include <span>

namespace relievo {

/// How a raster's bands become colours.
struct BandMapping {
    std::array<int, 3> bands{}; ///< All the same for grey or a palette.
    std::optional<int> alpha;
    glm::vec2 range{0, 255}; ///< The stored values that are black and white.

    [[nodiscard]] Image read(const Raster& raster, int overview, const CellRect& rect) const;
};

/// One for each loaded raster. Deep samples get one range between them, so that tiles match.
[[nodiscard]] std::vector<BandMapping> choose_band_mappings(std::span<const std::unique_ptr<Raster>> rasters,
                                                            const TextureImport& import, ImportNotes& notes);

} // namespace relievo
