#include "gl/program.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <array>

namespace relievo::gl {
namespace {

void release_shader(GLuint name) {
    glDeleteShader(name);
}

void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint succeeded = GL_FALSE;
    get(object, status, &succeeded);
    if (succeeded == GL_FALSE) {
        std::array<char, 2048> log{};
        get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
        throw Error(fmt::format("The graphics driver rejected a shader: {}", log.data()));
    }
}

void attach(GLuint program, GLenum stage, const std::string& source) {
    const Owner<release_shader> shader(glCreateShader(stage));
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    require(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    glAttachShader(program, shader.name()); // Keeps it alive for as long as the program.
}

} // namespace

Program::Program(const std::string& vertex_source, const std::string& fragment_source)
    : program_(glCreateProgram()) {
    attach(program_.name(), GL_VERTEX_SHADER, vertex_source);
    attach(program_.name(), GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program_.name());
    require(program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

} // namespace relievo::gl
