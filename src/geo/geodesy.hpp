#pragma once

#include "core/grid.hpp"
#include "geo/georeference.hpp"

#include <optional>

namespace relievo {

/// The ground size of the central cell. It is measured on the ellipsoid, since map metres are not ground
/// metres: Web Mercator's are half at 60 degrees.
[[nodiscard]] glm::dvec2 measure_cell(const Georeference& place);

/// The same for cells spread evenly from corner to corner. One value if `cell_m` is the user's, or unknown.
[[nodiscard]] Grid<glm::dvec2> measure_cells(const Georeference& place);

/// The equatorial radius in metres. The Earth's if there is no CRS.
[[nodiscard]] double planet_radius(const Georeference& place);

/// A grid whose cells are longitude and latitude: WGS 84's on Earth. Empty if `place` has none.
[[nodiscard]] std::optional<Georeference> globe_of(const Georeference& place);

} // namespace relievo
