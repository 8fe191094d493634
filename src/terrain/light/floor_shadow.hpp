#pragma once

#include "core/grid.hpp"
#include "terrain/placement.hpp"

#include <cstdint>

namespace relievo {

/// The shade that the terrain, as a solid model, puts on the plane that it stands on.
struct FloorShadow {
    Grid<std::uint8_t> darkness; ///< It fades to 0 at the edges.
    Bounds place;                ///< Of its outer edges, in scene x and z.
};

/// `coarse` is a whole level of the DEM. `sun` points towards the sun, or is zero for only the shade of
/// contact. The result has `side` texels a side.
[[nodiscard]] FloorShadow cast_floor_shadow(const Grid<float>& coarse, const Placement& placement,
                                            double floor, const glm::dvec3& sun, int side);

} // namespace relievo
