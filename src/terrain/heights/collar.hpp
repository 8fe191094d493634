// Tells an undeclared void marker from real flat ground. A sea meets its coast, but a collar of zeros ends in
// a wall.
#pragma once

#include "terrain/heights/pyramid.hpp"

namespace relievo {

enum class Border : std::uint8_t {
    Natural,
    Wall,     ///< Most of the ground beside it is far off, though some comes near.
    Detached, ///< No ground comes near it.
};

/// How the cells at exactly `height` meet the others, judged from windows on their border.
[[nodiscard]] Border border_of(const Pyramid& pyramid, float height);

} // namespace relievo
