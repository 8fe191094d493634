#pragma once

#include "core/grid.hpp"

#include <cstdint>

namespace relievo {

inline constexpr std::uint8_t kCandidate = 1;
inline constexpr std::uint8_t kConnected = 255;

/// Turns the candidates that connect to `seed`, through sides or corners, into kConnected.
void mark_connected(Grid<std::uint8_t>& marks, glm::ivec2 seed);

} // namespace relievo
