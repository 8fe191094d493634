#pragma once

#include "io/source.hpp"

#include <memory>
#include <vector>

namespace relievo {

struct MosaicTile {
    Georeference place;
    std::shared_ptr<const HeightSource> heights;
};

/// Tiles seen as one grid, read when asked for. Those that line up with `grid` are copied cell for cell, and
/// others are interpolated. Where they overlap, the first with a height there gives it.
[[nodiscard]] std::shared_ptr<const HeightSource> make_mosaic(const Georeference& grid,
                                                              const std::vector<MosaicTile>& tiles);

} // namespace relievo
