#pragma once

#include "core/grid.hpp"
#include "gl/context.hpp"
#include "gl/object.hpp"

namespace relievo::gl {

/// For linear filtering with no mipmaps. It leaves the texture bound.
template <class Texel>
void upload_smooth(const Texture& texture, const Grid<Texel>& texels, GLint format, GLenum channels,
                   GLenum type, GLint wrap = GL_CLAMP_TO_EDGE) {
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format, texels.columns(), texels.rows(), 0, channels, type,
                 texels.cells().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    check_errors();
}

} // namespace relievo::gl
