#pragma once

#include <glad/gl.h>

#include <utility>

namespace relievo::gl {

/// Owns the name of a GL object, which must be released while its context is current.
template <void (*Release)(GLuint)>
class Owner {
public:
    explicit Owner(GLuint name) : name_(name) {}
    ~Owner() { Release(name_); } // GL ignores 0.
    Owner(Owner&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Owner& operator=(Owner&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_;
};

template <auto& Delete>
void release(GLuint name) {
    Delete(1, &name);
}

/// An object that comes from a glGen function and goes to the matching glDelete.
template <auto& Generate, auto& Delete>
class Object : public Owner<release<Delete>> {
public:
    Object() : Owner<release<Delete>>(generate()) {}

private:
    static GLuint generate() {
        GLuint name = 0;
        Generate(1, &name);
        return name;
    }
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using Sampler = Object<glGenSamplers, glDeleteSamplers>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

} // namespace relievo::gl
