#include "terrain/lod/texture_tiles.hpp"

#include "core/heights.hpp"
#include "terrain/heights/slopes.hpp"

#include <cstdint>

namespace relievo {
namespace {

ReliefTile::Decoding choose_decoding(const Slopes& slopes) {
    constexpr float kTiny = 1e-30F;
    const HeightRange heights = range_of(slopes.heights.cells());
    const HeightRange east = range_of(slopes.east.cells());
    const HeightRange south = range_of(slopes.south.cells());
    return {.slope_scale = std::max({kTiny, -east.low, east.high, -south.low, south.high}),
            .height_middle = heights.empty() ? 0 : (heights.low + heights.high) / 2,
            .height_scale = std::max(kTiny, (heights.high - heights.low) / 2),
            .has_voids = count_voids(slopes.heights.cells()) > 0};
}

Grid<ReliefTile::Texel> encode(const Slopes& slopes, const ReliefTile::Decoding& decoding) {
    constexpr float kOne = 32767;
    const float per_slope = kOne / decoding.slope_scale;
    const float per_height = kOne / decoding.height_scale;
    Grid<ReliefTile::Texel> texels(slopes.heights.size());
    const auto out = texels.cells();
    for (std::size_t i = 0; i < out.size(); ++i) {
        const float height = slopes.heights.cells()[i];
        const auto quantise = [&](float value) {
            return static_cast<std::int16_t>(is_void(height) ? 0.0F
                                                             : valid_min(kOne, valid_max(-kOne, value)));
        };
        out[i] = {quantise(slopes.east.cells()[i] * per_slope), quantise(slopes.south.cells()[i] * per_slope),
                  quantise((height - decoding.height_middle) * per_height), quantise(kOne)};
    }
    return texels;
}

} // namespace

ReliefLayout::ReliefLayout(glm::ivec2 cells, const TileKey& key) : level(key.level - ReliefTile::kDepth) {
    const int side = kPatchQuads << ReliefTile::kDepth;
    const CellRect all = full_rect(level_size(cells, level));
    const glm::ivec2 first = glm::ivec2(key.x, key.y) * side;
    own = CellRect{first, first + side}.clipped(all);
    rect = with_apron(own);
    present = rect.clipped(all);
}

TextureFrame ReliefLayout::frame() const {
    const double spacing = 1 << level;
    return {.origin = (glm::dvec2(rect.begin) - 0.5) * spacing, .size = glm::dvec2(rect.size()) * spacing};
}

ReliefTile::ReliefTile(const Pyramid& pyramid, const TileKey& key, const std::stop_token& stop) {
    const ReliefLayout layout(pyramid.size(), key);
    const Slopes slopes = slopes_in(pyramid, layout.level, layout.present, stop);
    decoding = choose_decoding(slopes);
    mipmaps = layout.mipmaps<glm::ivec4>(encode(slopes, decoding));
    frame = layout.frame();
    if (decoding.has_voids) {
        outline = outline_of({layout.level, layout.present, slopes.heights}, layout.own, pyramid.size());
    }
}

} // namespace relievo
