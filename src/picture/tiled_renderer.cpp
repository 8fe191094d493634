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

void TiledRenderer::start(const Viewport::Content& content, const Focus& focus, const CellRect& region) {
    content_ = content;
    focus_ = focus;
    region_ = region;
    picture_ = Image::unfilled(region.size());
    oversize_ = content.quality == Quality::Best ? 2 : 1;
    content_.line_px *= oversize_;
    content_.pixels *= oversize_;

    const glm::ivec2 tiles = (region.size() * oversize_ + tile_ - 1) / tile_;
    parts_ = blocks_of(region, 2 * ((region.size() + 2 * tiles - 1) / (2 * tiles)));
    done_ = 0;
}

bool TiledRenderer::step(TerrainModule& terrain, bool patient) {
    const glm::ivec2 size = content_.pixels / oversize_;
    const CellRect& part = parts_[done_];
    // It starts on even pixels from the lower left, where GL pairs pixels up to take derivatives.
    CellRect drawn = part.grown(focus_.reach(size)).clipped(full_rect(size));
    drawn.begin.x -= drawn.begin.x % 2;
    drawn.end.y += (size.y - drawn.end.y) % 2;
    content_.part = {glm::ivec2(drawn.begin.x, size.y - drawn.end.y) * oversize_,
                     glm::ivec2(drawn.end.x, size.y - drawn.begin.y) * oversize_};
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
    if (focus_.blur > 0) {
        defocus(pixels, viewport_.read_nearness(terrain), focus_, size);
    }
    picture_.paste(pixels, part.moved(-drawn.begin), part.begin - region_.begin);
    return ++done_ == parts_.size();
}

} // namespace relievo
