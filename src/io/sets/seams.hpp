// How the edges of numbered tiles meet, which tells what their names do not.
#pragma once

#include "io/raster.hpp"

#include <map>

namespace relievo {

/// Loaded rasters by the x and y in their names.
using NumberedTiles = std::map<std::pair<int, int>, const Raster*>;

/// Whether y rises towards the top. Empty if no edges tell.
[[nodiscard]] std::optional<bool> numbered_upwards(const NumberedTiles& tiles);

/// Whether neighbours repeat one another's outermost cells. Empty if no edges tell.
[[nodiscard]] std::optional<bool> share_edges(const NumberedTiles& tiles, bool upwards);

} // namespace relievo
