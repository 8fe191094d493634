#include "layers/drape_tile.hpp"

namespace relievo {

DrapeTile::DrapeTile(const LayerStack& stack, const TileKey& key, const std::stop_token& stop) {
    const TexelGrid texels = stack.layout.texels_of(key);
    Composite result = composite(stack, texels, stop);
    failures = std::move(result.failures);
    mipmaps.push_back(std::move(result.colours));
    while (mipmaps.size() < kTileMipmaps) {
        mipmaps.push_back(downsample(mipmaps.back()));
    }
    const glm::dvec2 last(stack.layout.cells - 1);
    frame = {.origin = (texels.corner + glm::dvec2(texels.rect.begin) * texels.spacing) * last,
             .size = glm::dvec2(texels.rect.size()) * texels.spacing * last};
}

} // namespace relievo
