#pragma once

#include "export/web_page.hpp"
#include "picture/tiled_renderer.hpp"

namespace relievo {

/// Draws the ground of a web page: the terrain from above, exactly as the screen lights it.
class WebGroundRenderer {
public:
    /// Throws an Error if the terrain has stand-ins, or if the crop or the cut leaves no ground.
    WebGroundRenderer(const TerrainModule& terrain, Scene scene,
                      std::span<const std::shared_ptr<const Overlay>> overlays);

    /// See TiledRenderer::step().
    bool step(TerrainModule& terrain, bool patient) { return renderer_.step(terrain, patient); }
    [[nodiscard]] double progress() const { return renderer_.progress(); }
    [[nodiscard]] WebGround take();

private:
    TiledRenderer renderer_;
    std::vector<Overlay::Place> places_;
};

} // namespace relievo
