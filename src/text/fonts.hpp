#pragma once

#include <string>
#include <string_view>

namespace relievo {

/// A typeface that is compiled in: "regular", "bold" or "chinese". Defined by relievo_embed.
std::string_view font_file(std::string_view name);

/// Of UTF-8.
[[nodiscard]] std::u32string code_points(std::string_view text);

/// A face of a font file. The bytes stay for as long as the program runs.
struct Face {
    std::string_view bytes;
    int index = 0;

    bool operator==(const Face&) const = default;
};

/// A compiled-in face that has this character, or else an installed one.
[[nodiscard]] Face face_with(char32_t character, bool bold);

} // namespace relievo
