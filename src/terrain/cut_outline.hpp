#pragma once

#include "terrain/cut.hpp"

namespace relievo {

/// The corners of a drawn cut, in cells.
[[nodiscard]] Polygon drawn_rings(const MapPoints& corners, const Georeference& place);

/// See Cut::outline(). Throws as Cut's constructor does.
[[nodiscard]] Polygon cut_outline(const CutRequest& request);

/// Larger by `distance` cells all round.
[[nodiscard]] Polygon grown_outline(const Polygon& outline, glm::ivec2 cells, double distance);

} // namespace relievo
