// Horizons for the squares of the quadtree, texel for texel like their ReliefTile. They are unscaled slopes,
// so neither the height, the size nor the sun's altitude makes them stale. `cell` is a cell's size as a
// fraction of the longer side.
#pragma once

#include "terrain/lod/texture_tiles.hpp"

#include <glm/ext/vector_uint4_sized.hpp>

namespace relievo {

class Cut;

/// The horizon towards the sun.
struct SunTile {
    SunTile(const Pyramid& pyramid, const TileKey& key, glm::dvec2 cell, double azimuth,
            const Cut* cut = nullptr, const std::stop_token& stop = {});

    std::vector<Grid<std::uint16_t>> mipmaps;
    TextureFrame frame;
    float scale = 1e-30F; ///< The slope of the largest texel, in units of height to the longer side.
};

/// The horizon all round: sixteen directions sorted by height, as the mean of each quarter. Sky view does not
/// mind which way they lie, and follows from these at any vertical scale to about a percent.
struct SkyTile {
    SkyTile(const Pyramid& pyramid, const TileKey& key, glm::dvec2 cell, const Cut* cut = nullptr,
            const std::stop_token& stop = {});

    std::vector<Grid<glm::u16vec4>> mipmaps;
    TextureFrame frame;
    float scale = 1e-30F;
};

} // namespace relievo
