#pragma once

#include "render/passes/draw_settings.hpp"
#include "render/program_cache.hpp"
#include "terrain/lod/strokes.hpp"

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
    ProgramCache programs_{"stroke"};
};

} // namespace relievo
