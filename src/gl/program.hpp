#pragma once

#include "gl/object.hpp"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <string>

namespace relievo::gl {

inline void release_program(GLuint name) {
    glUseProgram(
        0); // Or it would linger as the current one, and Dear ImGui would restore it once it had gone.
    glDeleteProgram(name);
}

class Program {
public:
    /// Throws an Error with the driver's log if the sources do not compile or link.
    Program(const std::string& vertex_source, const std::string& fragment_source);

    void use() const { glUseProgram(program_.name()); }

    // The program must be in use. A uniform that this variant lacks is ignored.
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, float value) const { glUniform1f(find(name), value); }
    void set(const char* name, const glm::vec2& value) const { glUniform2fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::vec3& value) const { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::vec4& value) const { glUniform4fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) const {
        glUniformMatrix3fv(find(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
    }

private:
    [[nodiscard]] GLint find(const char* name) const { return glGetUniformLocation(program_.name(), name); }

    Owner<release_program> program_;
};

} // namespace relievo::gl
