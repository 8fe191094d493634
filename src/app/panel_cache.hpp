#pragma once

#include "gl/render_target.hpp"
#include "render/passes/stretch.hpp"

#include <optional>
#include <vector>

namespace relievo {

/// Draws Dear ImGui's last frame into the window, in two halves with the terrain between them. On a CPU the
/// panels cost a fifth of a moving frame, so those beside the view are kept as a picture for as long as they
/// do not change.
class PanelCache {
public:
    /// Fills the window around `view`, which is in pixels from the lower left. Without `reuse`, it only
    /// clears it, and forgets its picture: a panel's textures can change unnoticed.
    void draw_around(const CellRect& view, glm::ivec2 pixels, bool reuse);

    /// Draws all that draw_around() left.
    void draw_rest() const;

private:
    /// For each draw list, a hash of its vertices. 0 stands for a list that is left out.
    using Hashes = std::vector<std::size_t>;

    Hashes previous_;
    Hashes cached_;
    std::optional<gl::RenderTarget> picture_;
    Stretch stretch_;
};

} // namespace relievo
