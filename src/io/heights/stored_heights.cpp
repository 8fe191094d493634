#include "io/heights/stored_heights.hpp"

#include "io/heights/encoded_heights.hpp"
#include "scene/scene.hpp"

#include <cmath>

namespace relievo {
namespace {

/// Bilinear, except beside a void, where any valid corner will do: coarse levels must not lose ground.
float interpolate(const Grid<float>& grid, glm::dvec2 at) {
    const glm::ivec2 corner(at);
    const glm::vec2 part(at - glm::dvec2(corner));
    const auto blend = [](float a, float b, float t) {
        const float both = a + ((b - a) * t);
        return is_void(both) ? std::fmax(a, b) : both;
    };
    return blend(blend(grid(corner.x, corner.y), grid(corner.x + 1, corner.y), part.x),
                 blend(grid(corner.x, corner.y + 1), grid(corner.x + 1, corner.y + 1), part.x), part.y);
}

} // namespace

StoredHeights::StoredHeights(std::unique_ptr<const Raster> raster, HeightDecoding decoding,
                             std::shared_ptr<VoidMarkers> markers)
    : raster_(std::move(raster)), decoding_(std::move(decoding)), markers_(std::move(markers)) {
    // The mean of encoded colours or of palette entries is no height.
    const bool averages = !is_encoded(decoding_.encoding) && decoding_.palette.empty();
    for (int i = 0; averages && i < std::ssize(raster_->header.overviews); ++i) {
        // An overview serves the first level that is at least about as coarse.
        const double shrink = static_cast<double>(size().x) / raster_->size(i).x;
        overview_of_level_[std::max(1, static_cast<int>(std::ceil(std::log2(shrink) - 0.1)))] = i;
    }
}

Grid<float> StoredHeights::decode(int overview, const CellRect& rect) const {
    Grid<float> heights = raster_->read(decoding_.bands[0], overview, rect);
    const auto cells = heights.cells();
    if (decoding_.encoding) {
        const Grid<float> green = raster_->read(decoding_.bands[1], overview, rect);
        const Grid<float> blue = raster_->read(decoding_.bands[2], overview, rect);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells[i] = decode_colour(*decoding_.encoding, cells[i], green.cells()[i], blue.cells()[i]);
        }
    }
    if (decoding_.alpha) {
        std::ranges::transform(cells, raster_->read(*decoding_.alpha, overview, rect).cells(), cells.begin(),
                               [](float height, float alpha) { return alpha > 0 ? height : kVoid; });
    }
    markers_->remove_from(cells, decoding_.nodata, decoding_.guess_voids);
    if (const std::vector<float>& palette = decoding_.palette; !palette.empty()) {
        for (float& cell : cells) {
            cell =
                is_void(cell) ? cell : palette[std::min(static_cast<std::size_t>(cell), palette.size() - 1)];
        }
    }
    if (decoding_.scale != 1 || decoding_.offset != 0) {
        for (float& cell : cells) {
            const double height = (cell * decoding_.scale) + decoding_.offset;
            cell = std::abs(height) <= kLevelLimits.high ? static_cast<float>(height) : kVoid;
        }
    }
    return heights;
}

// An overview's pixels are centred on blocks of cells and a level's samples on cells, so it is interpolated.
Grid<float> StoredHeights::read(int level, const CellRect& rect) const {
    if (level == 0) {
        return decode(Raster::kFullSize, rect);
    }
    const int overview = overview_of_level_.at(level);
    const glm::ivec2 pixels = raster_->size(overview);
    const glm::dvec2 pixels_per_cell = glm::dvec2(pixels) / glm::dvec2(size());
    const auto position = [&](glm::ivec2 sample) {
        const glm::dvec2 cell(glm::min(sample << level, size() - 1));
        return glm::clamp((cell + 0.5) * pixels_per_cell - 0.5, glm::dvec2(0), glm::dvec2(pixels - 1));
    };
    const CellRect needed{position(rect.begin), glm::ivec2(position(rect.end - 1)) + 2};
    const Grid<float> source =
        decode(overview, needed.clipped(full_rect(pixels))).crop(full_rect(needed.size()));

    Grid<float> heights(rect.size());
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            heights(x, y) =
                interpolate(source, position(rect.begin + glm::ivec2(x, y)) - glm::dvec2(needed.begin));
        }
    }
    return heights;
}

} // namespace relievo
