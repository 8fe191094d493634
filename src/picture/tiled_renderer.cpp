#include "picture/tiled_renderer.hpp"

namespace relievo {
namespace {

void divide_by_alpha(Image& image) {
    for (Rgba& pixel : image.cells()) {
        if (const int alpha = pixel.a; alpha > 0 && alpha < 255) {
            pixel = {glm::min((glm::ivec3(pixel) * 255 + alpha / 2) / alpha, 255), alpha};
        }
    }
}

} // namespace

void TiledRenderer::start(Viewport::Content content) {
    picture_ = Image(content.pixels);
    oversize_ = content.quality == Quality::Best ? 2 : 1;
    // Lines keep their weight on a larger picture.
    constexpr double kPlainSide = 1080;
    content.line_px = oversize_ * std::max(1.0, std::min(content.pixels.x, content.pixels.y) / kPlainSide);
    content.pixels *= oversize_;
    content_ = content;

    // Tiles start on even pixels from the lower left, where GL pairs pixels up to take derivatives.
    const glm::ivec2 tiles = (content.pixels + tile_ - 1) / tile_;
    parts_ = blocks_of(full_rect(content.pixels), 2 * ((content.pixels + 2 * tiles - 1) / (2 * tiles)));
    done_ = 0;
}

bool TiledRenderer::step(TerrainModule& terrain, bool patient) {
    const CellRect& part = parts_[done_];
    content_.part = part;
    if (patient) {
        viewport_.finish(terrain, content_);
    } else if (!viewport_.step_to_final(terrain, content_)) {
        return false;
    }
    Image pixels = viewport_.read();
    if (content_.transparent) {
        divide_by_alpha(pixels);
    }
    if (oversize_ > 1) {
        pixels = downsample(pixels);
    }
    picture_.paste(pixels, full_rect(pixels.size()),
                   glm::ivec2(part.begin.x, content_.pixels.y - part.end.y) / oversize_);
    return ++done_ == parts_.size();
}

} // namespace relievo
