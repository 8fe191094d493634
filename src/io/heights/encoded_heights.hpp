#pragma once

#include "io/raster.hpp"

// Web map tiles that pack a height into red, green and blue.

namespace relievo {

/// Metres, or brightness on the bands' own scale.
[[nodiscard]] float decode_colour(Encoding encoding, float red, float green, float blue);

[[nodiscard]] inline bool is_encoded(std::optional<Encoding> encoding) {
    return encoding && encoding != Encoding::Brightness;
}

/// Whether these bands of a loaded raster hold colour. Heightmaps are often grey, saved as colour.
[[nodiscard]] bool is_tinted(const Raster& raster, const std::array<int, 3>& bands);

struct EncodingGuess {
    Encoding encoding = Encoding::Brightness;
    std::optional<Encoding> or_else; ///< If that fits the colours too.
    bool unknown = false;            ///< Whether they behave as digits, but fit no encoding.
};

/// Judges loaded colour rasters, which are tiles of one set, by their values.
[[nodiscard]] EncodingGuess detect_encoding(const std::vector<const Raster*>& set);

/// Whether a loaded colour raster, so decoded, has no more relief than real ground. A photo has far more.
[[nodiscard]] bool decodes_plausibly(const Raster& raster, Encoding encoding);

/// Says what was guessed, if there is a doubt.
void add_doubt(const EncodingGuess& guess, ImportNotes& notes);

[[nodiscard]] std::string_view title_of(Encoding encoding);

/// In a loaded raster whose first three bands hold only bytes, the first band that holds more.
[[nodiscard]] std::optional<int> band_after_colours(const Raster& raster);

} // namespace relievo
