#pragma once

#include "picture/depth_of_field.hpp"
#include "render/viewport.hpp"

#include <vector>

namespace relievo {

/// The width of a contour on a picture of that size. It is a pixel up to a screen's size, and grows from
/// there.
[[nodiscard]] inline double line_px_for(glm::dvec2 pixels) {
    return std::max(1.0, std::min(pixels.x, pixels.y) / 1080);
}

/// Draws a picture of any size, a tile at a time, as it would come out in one piece.
class TiledRenderer {
public:
    /// `tile` is the most pixels to draw at once. Its sides are even.
    explicit TiledRenderer(glm::ivec2 tile = {1280, 1024}) : tile_(tile) {}

    /// With Quality::Best, it is drawn at twice the size and scaled down.
    void start(const Viewport::Content& content, const Focus& focus = {}) {
        start(content, focus, full_rect(content.pixels));
    }

    /// Only `region` of it, counted from the top left.
    void start(const Viewport::Content& content, const Focus& focus, const CellRect& region);

    /// Draws on: a whole tile if `patient`, and otherwise for a moment. True once the picture is complete.
    bool step(TerrainModule& terrain, bool patient);

    [[nodiscard]] double progress() const {
        return static_cast<double>(done_) / static_cast<double>(std::max<std::size_t>(parts_.size(), 1));
    }

    /// With straight alpha.
    [[nodiscard]] Image take() { return std::move(picture_); }

private:
    glm::ivec2 tile_;
    Viewport viewport_;
    Viewport::Content content_;
    Focus focus_;
    CellRect region_;
    int oversize_ = 1;
    std::vector<CellRect> parts_; ///< Of the region.
    std::size_t done_ = 0;
    Image picture_;
};

} // namespace relievo
