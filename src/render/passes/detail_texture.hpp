#pragma once

#include "gl/object.hpp"
#include "gl/program.hpp"
#include "render/passes/draw_settings.hpp"

namespace relievo {

/// The noise behind ground detail, on the GPU. It tiles. Red and green are its gradient, blue is its value,
/// and 128 is zero.
class DetailTexture {
public:
    /// Detail starts to show where a cell spans this many pixels.
    static constexpr double kFirstCellPx = 4;
    /// Below this, the longest waves of its two finest scales are hardly more than a pixel.
    static constexpr double kCloseCellPx = 22;

    DetailTexture();

    /// Binds it, and sets the uniforms of ground_detail.glsl, in a program that is in use.
    void bind(const gl::Program& program, const DrawSettings& settings) const;

private:
    gl::Texture texture_;
};

} // namespace relievo
