// Sources that have a file for each square degree, as Copernicus and 3DEP do.
#pragma once

#include "core/geometry.hpp"
#include "core/tasks/progress.hpp"
#include "io/remote/catalogue.hpp"

namespace relievo {

inline constexpr std::size_t kMaxDegreeTiles = 64;

/// The address of each square that `area` touches. Throws an Error if there are too many.
[[nodiscard]] Paths degree_tiles_of(const OnlineSource& source, const Bounds& area);

/// Those of them that the server has, fetched. Throws a NetworkError if it has none, or if one fails.
[[nodiscard]] Paths fetch_degree_tiles(const OnlineSource& source, const Bounds& area,
                                       const Progress& progress);

} // namespace relievo
