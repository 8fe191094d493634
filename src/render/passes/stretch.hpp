#pragma once

#include "gl/render_target.hpp"
#include "render/program_cache.hpp"

namespace relievo {

/// Does what glBlitFramebuffer does, which takes llvmpipe two and a half times as long.
class Stretch {
public:
    /// Draws `picture`, which is not multisampled, over a window of a framebuffer, counted from the lower
    /// left.
    void draw(const gl::RenderTarget& picture, GLuint framebuffer, const CellRect& where);

private:
    ProgramCache programs_{"stretch"};
    gl::VertexArray no_attributes_;
};

} // namespace relievo
