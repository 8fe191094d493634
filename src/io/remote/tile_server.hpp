#pragma once

#include "io/raster.hpp"
#include "io/remote/catalogue.hpp"

#include <list>
#include <mutex>

namespace relievo {

/// One tile of a source with {z}, {x} and {y}, loaded. Null if the server has none. Columns wrap round the
/// world.
[[nodiscard]] std::unique_ptr<Raster> fetch_tile(const OnlineSource& source, int zoom, glm::ivec2 tile);

/// The tiles of such a source, as one picture of the world at each zoom. Pixel is a height or an Rgba. Where
/// a tile is missing, the next coarser zoom is enlarged, and beyond the coarsest the world is void or
/// transparent. A tile that fails throws. Any thread may use it.
template <class Pixel>
class TileServer {
public:
    /// `side` is that of a tile, without any border. For heights in colours, `source` has an encoding.
    TileServer(OnlineSource source, int side) : source_(std::move(source)), side_(side) {}

    /// `rect` is in the pixels of the whole world.
    [[nodiscard]] Grid<Pixel> read(int zoom, const CellRect& rect) const;

private:
    using Tile = std::shared_ptr<const Grid<Pixel>>;

    [[nodiscard]] Tile find(glm::ivec3 key) const;
    [[nodiscard]] Tile load(glm::ivec3 key) const;
    [[nodiscard]] Grid<Pixel> enlarged(int zoom, glm::ivec2 tile) const;

    OnlineSource source_;
    int side_;
    mutable std::mutex mutex_;
    mutable std::list<std::pair<glm::ivec3, Tile>> recent_; ///< By x, y and zoom. The last used first.
};

/// Without any border that overlaps the neighbours.
[[nodiscard]] inline int side_of_tile(const Raster& tile) {
    return tile.header.size.x / 8 * 8;
}

} // namespace relievo
