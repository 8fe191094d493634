#pragma once

#include "gl/object.hpp"

#include <bit>
#include <cstddef>
#include <span>

namespace relievo::gl {

/// Replaces the buffer's content, and leaves it bound.
void upload(const Buffer& buffer, GLenum target, const auto& values, GLenum usage = GL_STREAM_DRAW) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(std::span(values).size_bytes()), values.data(), usage);
}

struct Attribute {
    GLint components;
    std::size_t offset;
    GLenum type = GL_FLOAT; ///< Integers are normalised.
};

/// Says where in `buffer` the attributes of a Vertex lie, from location 0 on.
template <class Vertex>
void lay_out(const VertexArray& layout, const Buffer& buffer, std::initializer_list<Attribute> attributes) {
    glBindVertexArray(layout.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    for (GLuint location = 0; const Attribute& attribute : attributes) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, attribute.components, attribute.type, GL_TRUE, sizeof(Vertex),
                              std::bit_cast<const void*>(attribute.offset));
    }
}

} // namespace relievo::gl
