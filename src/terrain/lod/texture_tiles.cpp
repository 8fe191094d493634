#include "terrain/lod/texture_tiles.hpp"

#include "core/heights.hpp"

#include <cstdint>

namespace relievo {
namespace {

/// Grows a rect by the apron, and on to multiples of it.
CellRect with_apron(const CellRect& rect) {
    return {rect.begin / kApron * kApron - kApron, divide_up(rect.end, kApron) * kApron + kApron};
}

/// The distance in cells from each sample of a run to the one before it, with one more entry for the last.
std::vector<float> gaps(const Axis& axis, int first, int count) {
    std::vector<float> result(count + 1);
    for (int i = 0; i <= count; ++i) {
        result[i] = static_cast<float>(axis.position(first + i) - axis.position(std::max(first + i - 1, 0)));
    }
    return result;
}

struct Slopes {
    Grid<float> east;
    Grid<float> south;
    Grid<float> heights;
};

Slopes slopes_in(const Pyramid& pyramid, int level, const CellRect& rect, const std::stop_token& stop) {
    const Samples samples = pyramid.read(level, rect.grown(1), stop);
    const Grid<float> padded = samples.heights.crop(rect.grown(1).moved(-samples.rect.begin));
    const glm::ivec2 size = rect.size();
    const std::vector<float> across = gaps({pyramid.size().x, level}, rect.begin.x, size.x);
    const std::vector<float> down = gaps({pyramid.size().y, level}, rect.begin.y, size.y);

    Slopes slopes{Grid<float>(size), Grid<float>(size), padded.crop({glm::ivec2(1), size + 1})};
    for (int y = 0; y < size.y; ++y) {
        const auto above = padded.row(y);
        const auto here = padded.row(y + 1);
        const auto below = padded.row(y + 2);
        const auto east = slopes.east.row(y);
        const auto south = slopes.south.row(y);
        const float to_before = down[y];
        const float to_after = down[y + 1];
        for (int x = 0; x < size.x; ++x) {
            east[x] = slope_at(here[x], here[x + 1], here[x + 2], across[x], across[x + 1]);
        }
        for (int x = 0; x < size.x; ++x) {
            south[x] = slope_at(above[x + 1], here[x + 1], below[x + 1], to_before, to_after);
        }
    }
    return slopes;
}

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

int DrapeLayout::image_level(const TileKey& key) const {
    constexpr double kMaxPixelsASide = 400;
    const glm::dvec2 covered = pixels_per_cell() * glm::min(glm::dvec2(key.span()), glm::dvec2(cells - 1));
    return std::max(0,
                    static_cast<int>(std::ceil(std::log2(std::max(covered.x, covered.y) / kMaxPixelsASide))));
}

CellRect DrapeLayout::rect(const TileKey& key) const {
    const glm::dvec2 texels_per_cell = pixels_per_cell() / static_cast<double>(1 << image_level(key));
    const glm::dvec2 far_corner = key.square(cells).high;
    return with_apron(
        {(key.origin() - corner()) * texels_per_cell, glm::ceil((far_corner - corner()) * texels_per_cell)});
}

DrapeTile::DrapeTile(const ImageSource& image, const DrapeLayout& layout, const TileKey& key) {
    const int level = layout.image_level(key);
    const glm::dvec2 texels_per_cell = layout.pixels_per_cell() / static_cast<double>(1 << level);
    const CellRect all = full_rect(divide_up(image.size(), 1 << level));
    const CellRect rect = layout.rect(key);
    const CellRect present = rect.clipped(all);

    mipmaps.push_back(image.read(level, present).crop(rect.moved(-present.begin)));
    while (mipmaps.size() < kTileMipmaps) {
        mipmaps.push_back(downsample(mipmaps.back()));
    }
    opaque = std::ranges::all_of(mipmaps.front().cells(), [](const Rgba& pixel) { return pixel.a == 255; });
    for (Image& mipmap : opaque ? std::span<Image>() : mipmaps) {
        for (Rgba& pixel : mipmap.cells()) {
            pixel = {(glm::ivec3(pixel) * int{pixel.a} + 127) / 255, pixel.a};
        }
    }
    frame = {.origin = layout.corner() + glm::dvec2(rect.begin) / texels_per_cell,
             .size = glm::dvec2(rect.size()) / texels_per_cell};
}

} // namespace relievo
