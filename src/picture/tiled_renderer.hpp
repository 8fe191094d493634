#pragma once

#include "render/viewport.hpp"

#include <vector>

namespace relievo {

/// Draws a picture of any size, a tile at a time, as it would come out in one piece.
class TiledRenderer {
public:
    /// `tile` is the most pixels to draw at once. Its sides are even.
    explicit TiledRenderer(glm::ivec2 tile = {1280, 1024}) : tile_(tile) {}

    /// With Quality::Best, it is drawn at twice the size and scaled down.
    void start(Viewport::Content content);

    /// Draws on: a whole tile if `patient`, and otherwise for a moment. True once the picture is complete.
    bool step(TerrainModule& terrain, bool patient);

    [[nodiscard]] double progress() const {
        return static_cast<double>(done_) / static_cast<double>(parts_.size());
    }

    /// With straight alpha.
    [[nodiscard]] Image take() { return std::move(picture_); }

private:
    glm::ivec2 tile_;
    Viewport viewport_;
    Viewport::Content content_;
    int oversize_ = 1;
    std::vector<CellRect> parts_; ///< From the lower left.
    std::size_t done_ = 0;
    Image picture_;
};

} // namespace relievo
