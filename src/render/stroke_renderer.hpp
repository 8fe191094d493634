#pragma once

#include "render/draw_settings.hpp"
#include "render/shaders.hpp"
#include "terrain/detail/strokes.hpp"

#include <optional>
#include <span>

namespace relievo {

/// Draws lines of a steady width on screen, with round ends and a dark casing, behind whatever ground hides
/// them.
class StrokeRenderer {
public:
    StrokeRenderer();

    void upload(std::span<const Stroke> strokes, const DrawSettings& settings);
    /// After the terrain.
    void draw(const DrawSettings& settings);

private:
    gl::VertexArray layout_;
    gl::Buffer vertices_;
    GLsizei count_ = 0;
    std::optional<gl::Program> program_; ///< Compiled when first needed.
};

} // namespace relievo
