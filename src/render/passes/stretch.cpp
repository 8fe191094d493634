#include "render/passes/stretch.hpp"

namespace relievo {

void Stretch::draw(const gl::RenderTarget& picture, GLuint framebuffer, const CellRect& where) {
    if (where.empty()) { // As in a minimised window. Its size may be negative, which glViewport() refuses.
        return;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(where.begin.x, where.begin.y, where.size().x, where.size().y);
    glDisable(GL_DEPTH_TEST);
    glBindTexture(GL_TEXTURE_2D, picture.texture());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, filter, picture.size() == where.size() ? GL_NEAREST : GL_LINEAR);
    }
    programs_.use();
    glBindVertexArray(no_attributes_.name());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace relievo
