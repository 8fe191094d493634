#pragma once

#include "io/source.hpp"

namespace relievo {

/// What lies where a DEM's files do not reach.
enum class Surroundings : std::uint8_t {
    Nothing, ///< The grid ends with them.
    Void,
    Sea,
};

/// Keeps the cells whose centres lie within the bounds of `area`, with their overviews. Throws a FileError if
/// the DEM has no place on Earth, or misses the area.
void crop_to_area(OpenedDem& dem, const Bounds& area, Surroundings surroundings);

} // namespace relievo
