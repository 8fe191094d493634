#include "gl/render_target.hpp"

#include "core/error.hpp"
#include "gl/context.hpp"

#include <fmt/format.h>

namespace relievo::gl {

RenderTarget::RenderTarget(glm::ivec2 size, int samples) : size_(size), samples_(samples) {
    const int limit = integer(GL_MAX_RENDERBUFFER_SIZE);
    if (size.x > limit || size.y > limit) {
        throw Error(fmt::format("This graphics driver draws at most {} pixels a side.", limit));
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    const auto attach = [&](const Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                         samples > 1 ? std::min(samples, integer(GL_MAX_SAMPLES)) : 0, format,
                                         size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    check_errors();
    // OpenGL 3.3 requires these formats. Mesa reports that it had no room for them only in this way.
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("There is not enough graphics memory for {} × {} pixels.", size.x, size.y));
    }
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_.x, size_.y);
}

void RenderTarget::copy_to(GLuint target, const CellRect& where) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, size_.x, size_.y, where.begin.x, where.begin.y, where.end.x, where.end.y,
                      GL_COLOR_BUFFER_BIT, size_ == where.size() ? GL_NEAREST : GL_LINEAR);
}

Image RenderTarget::read() const {
    Image image(size_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.cells().data());
    check_errors();
    return mirrored(std::move(image), false, true);
}

} // namespace relievo::gl
