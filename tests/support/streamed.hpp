#pragma once

#include "support/fixtures.hpp"
#include "terrain/lod/selection.hpp"

#include <map>

namespace relievo::test {

/// A DEM whose patch tiles are made when selection asks for them.
struct Streamed {
    Dem dem;
    Placement placement;
    glm::ivec2 image_pixels{8};
    /// Tiles for which this is true never arrive.
    std::function<bool(const TileKey&)> withheld = [](const TileKey&) { return false; };
    std::map<TileKey, PatchTile> tiles;

    Streamed(const Grid<float>& cells, double height)
        : dem{.size = cells.size(), .pyramid = pyramid_of(cells)},
          placement(place(dem, {.vertical = {VerticalScale::Form::Height, height}})) {}

    [[nodiscard]] LodSource lod_source() {
        const DrapeLayout drape{dem.size, glm::dvec2(image_pixels) / glm::dvec2(dem.size - 1), glm::dvec2(0)};
        return {dem.size, placement, drape, [this](const TileKey& key) -> const PatchTile* {
                    if (key != PatchTile::holding(root_key(dem.size)) && withheld(key)) {
                        return nullptr;
                    }
                    return &tiles.try_emplace(key, *dem.pyramid, key).first->second;
                }};
    }
};

} // namespace relievo::test
