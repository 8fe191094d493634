#include "io/heights/web_tiles.hpp"

#include "geo/area.hpp"
#include "io/input_file.hpp"
#include "io/sets/seams.hpp"
#include "io/sets/sidecars.hpp"

#include <regex>

namespace relievo {

std::optional<TileAddress> tile_address(const RasterHeader& header) {
    static const std::regex pattern(R"((^|\D)(\d\d?)([/_-])(\d{1,7})\3(\d{1,7})((@\dx)?\.\w+)$)");
    const std::string name = generic_text(normal_path(absolute_path(shown_name(header.file))));
    std::smatch match;
    if (header.frame || !tile_shaped(header.size) || !header.colour_bands() ||
        !std::regex_search(name, match, pattern)) {
        return std::nullopt;
    }
    const TileAddress address{name.substr(0, match.position(2)) + match[6].str(),
                              std::stoi(match[2]),
                              {std::stoi(match[4]), std::stoi(match[5])}};
    return address.zoom <= 22 && std::max(address.tile.x, address.tile.y) < 1 << address.zoom
               ? std::optional(address)
               : std::nullopt;
}

std::optional<MapFrame> frame_from_tile_name(const RasterHeader& header, bool tms) {
    const auto address = tile_address(header);
    if (!address) {
        return std::nullopt;
    }
    const double tiles = std::exp2(address->zoom);
    const glm::dvec2 tile(address->tile.x, tms ? tiles - 1 - address->tile.y : address->tile.y);
    // Pixels beyond a multiple of 256 are a border that overlaps the neighbours.
    constexpr double kEquator = 2 * kMercatorReach;
    const int border = header.size.x % 256;
    const double cell = kEquator / tiles / (header.size.x - border);
    const glm::dvec2 corner = (tile / tiles - 0.5) * kEquator - (cell * border / 2);
    MapFrame frame = MapFrame::from({corner.x, -corner.y}, glm::dvec2(cell));
    frame.crs = kWebMercator;
    return frame;
}

bool rows_count_from_south(const std::vector<const Raster*>& set) {
    NumberedTiles tiles;
    for (const Raster* raster : set) {
        const glm::ivec2 tile = tile_address(raster->header).value().tile;
        tiles[{tile.x, tile.y}] = raster;
    }
    if (const auto upwards = numbered_upwards(tiles)) {
        return *upwards;
    }
    const std::filesystem::path top = set.front()->header.file.parent_path().parent_path().parent_path();
    return !sidecar(top / "tilemapresource.xml", ".xml").empty();
}

} // namespace relievo
