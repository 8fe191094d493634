#pragma once

#include "core/image.hpp"
#include "io/source.hpp"
#include "terrain/heights/pyramid.hpp"
#include "terrain/lod/outline.hpp"
#include "terrain/lod/tile_key.hpp"

#include <glm/ext/vector_int4_sized.hpp>

#include <vector>

namespace relievo {

/// Texture tiles overlap by this many texels, and have as many mipmaps as leave one texel of overlap. Their
/// origins are multiples of it, so that neighbours filter to the same values and show no seam.
inline constexpr int kApron = 8;
inline constexpr int kTileMipmaps = 4;

/// Grows a rect by the apron, and on to multiples of it.
[[nodiscard]] inline CellRect with_apron(const CellRect& rect) {
    return {rect.begin / kApron * kApron - kApron, divide_up(rect.end, kApron) * kApron + kApron};
}

/// Where a texture lies on the DEM, in cells: the outer corner of its first texel, and its size.
struct TextureFrame {
    glm::dvec2 origin{0.0};
    glm::dvec2 size{1.0};
};

/// Averages each 2 x 2 block of a tile, summing in `Wide`.
template <class Wide, class Texel>
[[nodiscard]] Grid<Texel> box_halved(const Grid<Texel>& texels) {
    Grid<Texel> half(texels.size() / 2);
    for (int y = 0; y < half.rows(); ++y) {
        const auto upper = texels.row(2 * y);
        const auto lower = texels.row((2 * y) + 1);
        const auto out = half.row(y);
        for (std::size_t x = 0; x < out.size(); ++x) {
            out[x] = static_cast<Texel>((Wide(upper[2 * x]) + Wide(upper[(2 * x) + 1]) + Wide(lower[2 * x]) +
                                         Wide(lower[(2 * x) + 1])) /
                                        4);
        }
    }
    return half;
}

/// Which samples of a DEM of `cells` are the texels of a square's ReliefTile.
struct ReliefLayout {
    ReliefLayout(glm::ivec2 cells, const TileKey& key);

    int level;
    CellRect own;     ///< Without the apron.
    CellRect rect;    ///< With it.
    CellRect present; ///< The part of that which is on the DEM.

    [[nodiscard]] TextureFrame frame() const;

    /// From texels for `present`, whose edges repeat beyond it.
    template <class Wide, class Texel>
    [[nodiscard]] std::vector<Grid<Texel>> mipmaps(const Grid<Texel>& texels) const {
        std::vector<Grid<Texel>> levels;
        levels.push_back(texels.crop(rect.moved(-present.begin)));
        while (levels.size() < kTileMipmaps) {
            levels.push_back(box_halved<Wide>(levels.back()));
        }
        return levels;
    }
};

/// The slopes and heights that shade a square of the quadtree, much finer than its mesh.
struct ReliefTile {
    /// The tile for key level n has a texel for each sample of level n - kDepth.
    static constexpr int kDepth = 8 - kPatchShift;

    /// Signed fractions: rise to the east, rise to the south, height, and 1 for ground or 0 for a void. A
    /// void is all zeros, so filtering and then dividing by the last leaves voids out.
    using Texel = glm::i16vec4;

    static constexpr std::size_t kMaxSide = (kPatchQuads << kDepth) + (2 * kApron);
    static constexpr std::size_t kMaxBytes = kMaxSide * kMaxSide * sizeof(Texel) * 4 / 3;

    struct Decoding {
        float slope_scale = 1; ///< Units of height per cell.
        float height_middle = 0;
        float height_scale = 1;
        bool has_voids = false;
    };

    ReliefTile(const Pyramid& pyramid, const TileKey& key, const std::stop_token& stop = {});

    std::vector<Grid<Texel>> mipmaps;
    TextureFrame frame;
    Decoding decoding;
    std::vector<Edge> outline; ///< If it has voids.
};

} // namespace relievo
