#pragma once

#include "core/clipping.hpp"
#include "text/drawing.hpp"

namespace relievo {

/// With U+FFFD for whatever is not.
[[nodiscard]] std::string valid_utf8(std::string_view text);

[[nodiscard]] glm::dvec2 size_of(const Lettering& text);

/// Wrapped to the width of `room`, and made smaller until it fits.
[[nodiscard]] Lettering fitted(Lettering text, glm::dvec2 room);

/// Where a line of UTF-8 may end, by Unicode's rules: offsets in bytes, the last of which is its size.
[[nodiscard]] std::vector<std::size_t> line_breaks(std::string_view text);

/// A note if no installed typeface has some of its characters, or else nothing.
[[nodiscard]] std::string missing_glyphs_note(const std::string& words);

/// The shapes of the letters, with y running down: as large as fits `room` around the origin.
[[nodiscard]] Rings letter_outlines(const std::string& words, glm::dvec2 room);

} // namespace relievo
