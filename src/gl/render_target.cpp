#include "gl/render_target.hpp"

#include "core/error.hpp"
#include "gl/context.hpp"

namespace relievo::gl {

int granted_samples(int wanted) {
    const RenderTarget trial({1, 1}, wanted);
    return std::clamp(integer(GL_SAMPLES), 1, wanted);
}

RenderTarget::RenderTarget(glm::ivec2 size, int samples) : size_(size), samples_(samples) {
    const int limit = std::min(integer(GL_MAX_RENDERBUFFER_SIZE), integer(GL_MAX_TEXTURE_SIZE));
    if (size.x > limit || size.y > limit) {
        throw Error(tr("This graphics driver draws at most {} pixels a side.", limit));
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    const auto attach = [&](const Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                         samples > 1 ? std::min(samples, integer(GL_MAX_SAMPLES)) : 0, format,
                                         size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    if (samples > 1) {
        attach(multisampled_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    } else {
        // Asked like this, Mesa stores BGRA as its windows do, which llvmpipe draws from twice as fast.
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.x, size.y, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    attach(depth_, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    check_errors();
    // OpenGL 3.3 requires these formats. Mesa reports that it had no room for them only in this way.
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(tr("There is not enough graphics memory for {} × {} pixels.", size.x, size.y));
    }
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_.x, size_.y);
}

void RenderTarget::resolve_to(const RenderTarget& target) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Grid<float> RenderTarget::read_depth() const {
    const RenderTarget resolved(size_, 1);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    auto depths = Grid<float>::unfilled(size_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.framebuffer());
    glReadPixels(0, 0, size_.x, size_.y, GL_DEPTH_COMPONENT, GL_FLOAT, depths.cells().data());
    check_errors();
    if (GLAD_GL_ARB_clip_control == 0) {
        std::ranges::for_each(depths.cells(), [](float& depth) { depth = (2 * depth) - 1; });
    }
    return mirrored(std::move(depths), false, true);
}

Image RenderTarget::read() const {
    Image image(size_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.cells().data());
    check_errors();
    return mirrored(std::move(image), false, true);
}

} // namespace relievo::gl
