// Web map tiles, which are placed by their names: 12/654/1583.png or 12-654-1583.png.
#pragma once

#include "io/raster.hpp"

namespace relievo {

struct TileAddress {
    std::string set; ///< The path without the three numbers.
    int zoom = 0;
    glm::ivec2 tile{0};
};

[[nodiscard]] inline bool tile_shaped(glm::ivec2 size) {
    return size.x == size.y && size.x >= 256 && size.x % 256 <= 4;
}

/// Empty unless it is a colour picture with a tile's shape and name, and no georeferencing of its own.
[[nodiscard]] std::optional<TileAddress> tile_address(const RasterHeader& header);

/// In Web Mercator. With `tms`, rows of tiles count from the south.
[[nodiscard]] std::optional<MapFrame> frame_from_tile_name(const RasterHeader& header, bool tms = false);

/// Whether the rows of a set of loaded tiles count from the south: if their edges match better that way, or
/// else if a TMS description lies with them.
[[nodiscard]] bool rows_count_from_south(const std::vector<const Raster*>& set);

} // namespace relievo
