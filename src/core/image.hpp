#pragma once

#include "core/grid.hpp"

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>

namespace relievo {

/// sRGB-encoded red, green and blue, and straight alpha.
using Rgba = glm::u8vec4;
using Image = Grid<Rgba>;

/// Averages each 2x2 block in linear light, weighted by alpha. An odd last row or column pairs with itself.
[[nodiscard]] Image halved(const Image& image);

} // namespace relievo
