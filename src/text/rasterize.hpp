#pragma once

#include "core/grid.hpp"

#include <cstdint>
#include <string_view>

namespace relievo {

/// How much of each pixel a line of UTF-8 covers. It is `height` pixels tall.
[[nodiscard]] Grid<std::uint8_t> rasterize_text(std::string_view text, double height, bool bold);

} // namespace relievo
