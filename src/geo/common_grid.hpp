#pragma once

#include "geo/georeference.hpp"

#include <vector>

namespace relievo {

/// The bounds in `grid`'s cells of `part` of a tile, which is in the tile's. Longitudes are taken as they
/// stand. Empty if the tile cannot be projected there.
[[nodiscard]] Bounds outline_in(const Georeference& grid, const Georeference& tile, const Bounds& part);

/// Moves tiles in degrees by whole turns, if that brings them closer together: across the date line, or where
/// some count 0 to 360.
void gather_longitudes(std::vector<Georeference*> tiles);

/// Orders cell sizes, or their inverses, so that those within about 2% count as equal.
[[nodiscard]] inline double resolution_class(double cell) {
    return std::round(50 * std::log(cell));
}

/// A north-up grid in the CRS of `model`, with its cells in line if it is north up itself, over all `tiles`.
/// Its cells are `coarsening` times the size.
[[nodiscard]] Georeference common_grid(const Georeference& model, const std::vector<Georeference>& tiles,
                                       double coarsening = 1);

} // namespace relievo
