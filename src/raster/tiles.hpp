#pragma once

#include "raster/source.hpp"

#include <vector>

namespace relievo {

/// One DEM from several, on the grid of the finest. Where they overlap the finest counts, and of equals the
/// last. A tile that cannot join the others is left out, with a warning that names it.
[[nodiscard]] DemFile join_tiles(std::vector<DemFile> tiles);

/// A rotated DEM resampled so that its columns run north, with cells of the same size.
[[nodiscard]] DemFile turned_north_up(DemFile dem);

} // namespace relievo
