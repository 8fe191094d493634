// Slope and aspect at the cells of a DEM, as gdaldem has them. A gradient is the rise to the east and to the
// south.
#pragma once

#include "terrain/dem.hpp"

namespace relievo {

/// The cells of `rect` with one more all round, which is void off the DEM.
[[nodiscard]] Grid<float> with_margin(const Dem& dem, const CellRect& rect);

/// The rise over one cell, from the eight cells around `at`. Horn, "Hill Shading and the Reflectance Map".
/// Beside a void, each line of three uses the cells that it has.
[[nodiscard]] glm::dvec2 horn_gradient(const Grid<float>& heights, glm::ivec2 at);

[[nodiscard]] double slope_degrees(glm::dvec2 gradient);
/// The way downhill, clockwise from the grid's north. Level ground has none.
[[nodiscard]] std::optional<double> aspect_degrees(glm::dvec2 gradient);

} // namespace relievo
