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

/// Judges a loaded colour raster by its values.
[[nodiscard]] Encoding detect_encoding(const Raster& raster);

/// The place in Web Mercator of a tile named like 12/654/1583.png or 12-654-1583.png.
[[nodiscard]] std::optional<MapFrame> frame_from_tile_name(const RasterHeader& header);

} // namespace relievo
