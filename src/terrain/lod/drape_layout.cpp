#include "terrain/lod/drape_layout.hpp"

#include "core/image.hpp"
#include "terrain/lod/texture_tiles.hpp"

namespace relievo {

int DrapeLayout::level_of(const TileKey& key) const {
    constexpr double kMaxTexelsASide = 400;
    const glm::dvec2 covered = density * glm::min(glm::dvec2(key.span()), glm::dvec2(cells - 1));
    return std::max(0,
                    static_cast<int>(std::ceil(std::log2(std::max(covered.x, covered.y) / kMaxTexelsASide))));
}

TexelGrid DrapeLayout::texels_of(const TileKey& key) const {
    const glm::dvec2 texel = std::ldexp(1.0, level_of(key)) / density;
    const glm::dvec2 first = corner.value_or(-glm::max(texel, 1.0) / 2.0);
    const Bounds square = key.square(cells);
    const glm::dvec2 last(cells - 1);
    return {first / last, texel / last,
            with_apron({(square.low - first) / texel, glm::ceil((square.high - first) / texel)})};
}

std::size_t DrapeLayout::bytes(const TileKey& key) const {
    return area(texels_of(key).rect.size()) * sizeof(Rgba) * 4 / 3;
}

} // namespace relievo
