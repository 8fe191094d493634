#pragma once

#include "gl/render_target.hpp"
#include "render/passes/stretch.hpp"

#include <imgui.h>

#include <optional>
#include <vector>

namespace relievo {

/// Draws Dear ImGui's last frame into the window, in two halves with the terrain between them. On a CPU the
/// panels cost a fifth of a moving frame, so those beside the view are kept as a picture, and redrawn only
/// where they change.
class PanelCache {
public:
    /// Fills the window around `view`, which is in pixels from the lower left. Without `reuse`, it only
    /// clears it, and forgets its picture: a panel's textures can change unnoticed.
    void draw_around(const CellRect& view, glm::ivec2 pixels, bool reuse);

    /// Draws all that draw_around() left.
    void draw_rest() const;

private:
    void update_picture(const CellRect& view, glm::ivec2 pixels);

    /// For each draw list, its triangles as the picture has them. Empty for a list that is not in the
    /// picture.
    std::vector<std::vector<ImDrawVert>> cached_;
    std::optional<gl::RenderTarget> picture_;
    Stretch stretch_;
};

} // namespace relievo
