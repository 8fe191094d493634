#pragma once

#include "layers/composite.hpp"
#include "terrain/lod/texture_tiles.hpp"

namespace relievo {

/// The ground's colour over a square of the quadtree: all layers, composited. That is why a frame costs the
/// same however many there are.
struct DrapeTile {
    DrapeTile(const LayerStack& stack, const TileKey& key, const std::stop_token& stop = {});

    std::vector<Image> mipmaps;
    TextureFrame frame;
    ReadFailures failures;
};

} // namespace relievo
