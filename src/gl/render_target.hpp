#pragma once

#include "core/image.hpp"
#include "gl/object.hpp"

namespace relievo::gl {

/// An off-screen picture with 8-bit colour and floating-point depth.
class RenderTarget {
public:
    /// Takes as many of `samples` as the driver offers.
    RenderTarget(glm::ivec2 size, int samples);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] int samples() const { return samples_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }

    /// Directs drawing here.
    void bind() const;

    /// Copies the picture to a window of another framebuffer, counted from the lower left. It is stretched to
    /// fit, which a multisampled target does not allow.
    void copy_to(GLuint target, const CellRect& where) const;

    /// Top row first. Not for a multisampled target.
    [[nodiscard]] Image read() const;

private:
    glm::ivec2 size_;
    int samples_;
    Renderbuffer colour_;
    Renderbuffer depth_;
    Framebuffer framebuffer_;
};

} // namespace relievo::gl
