#pragma once

#include "core/grid.hpp"

#include <cstdint>
#include <string_view>

namespace relievo {

/// The typeface that is compiled in: "regular" or "bold". Defined by relievo_embed.
std::string_view font_file(std::string_view name);

/// How much of each pixel a line of Latin-1 characters, written as UTF-8, covers. It is `height` pixels tall.
[[nodiscard]] Grid<std::uint8_t> letter(std::string_view text, double height, bool bold);

} // namespace relievo
