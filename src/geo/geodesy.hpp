#pragma once

#include "core/grid.hpp"
#include "geo/globe.hpp"

#include <optional>

namespace relievo {

/// The ground size of the central cell. It is measured on the ellipsoid, since map metres are not ground
/// metres: Web Mercator's are half at 60 degrees.
[[nodiscard]] glm::dvec2 measure_cell(const Georeference& place);

/// The same for cells spread evenly from corner to corner. One value if `cell_m` is the user's, or unknown.
[[nodiscard]] Grid<glm::dvec2> measure_cells(const Georeference& place, const Globe* globe);

/// The equatorial radius in metres. The Earth's if there is no CRS.
[[nodiscard]] double planet_radius(const Georeference& place);

/// A grid whose cells are longitude and latitude: WGS 84's on Earth. Empty if `place` has none.
[[nodiscard]] std::optional<Georeference> geographic_grid(const Georeference& place);

/// A grid whose cells are the metres of a UTM zone: on the datum of `near` if that is in the zone itself, and
/// otherwise on WGS 84. Empty if `near` has no place on Earth.
[[nodiscard]] std::optional<Georeference> utm_grid(int zone, bool north, const Georeference& near);

/// What its heights count from, such as "North American Vertical Datum 1988". Empty if it does not say.
[[nodiscard]] std::string vertical_datum(const Georeference& place);

} // namespace relievo
