#pragma once

#include "core/image.hpp"
#include "gl/object.hpp"

namespace relievo::gl {

/// The samples a pixel that the driver grants when asked for `wanted`. It may have no multisampling at all.
[[nodiscard]] int granted_samples(int wanted);

/// An off-screen picture with 8-bit colour and floating-point depth.
class RenderTarget {
public:
    /// Takes as many of `samples` as the driver offers.
    RenderTarget(glm::ivec2 size, int samples);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] int samples() const { return samples_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }

    /// The colours, unless it is multisampled.
    [[nodiscard]] GLuint texture() const { return texture_.name(); }

    /// Directs drawing here.
    void bind() const;

    /// Averages its samples into a target of the same size that has only one.
    void resolve_to(const RenderTarget& target) const;

    /// Top row first. Not for a multisampled target.
    [[nodiscard]] Image read() const;

    /// The z of each pixel in normalised device coordinates, top row first.
    [[nodiscard]] Grid<float> read_depth() const;

private:
    glm::ivec2 size_;
    int samples_;
    Texture texture_;
    Renderbuffer multisampled_;
    Renderbuffer depth_;
    Framebuffer framebuffer_;
};

} // namespace relievo::gl
