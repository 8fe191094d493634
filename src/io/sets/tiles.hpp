#pragma once

#include "io/source.hpp"

#include <vector>

namespace relievo {

/// One DEM from several, on the grid of the finest. Where they overlap the finest counts, and of equals the
/// last. A tile that cannot join the others is left out, with a note that names it.
[[nodiscard]] OpenedDem join_tiles(std::vector<OpenedDem> tiles, const DemImport& import);

/// A rotated DEM resampled so that its columns run north, with cells of the same size.
[[nodiscard]] OpenedDem turned_north_up(OpenedDem dem);

} // namespace relievo
