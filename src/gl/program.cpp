#include "gl/program.hpp"

#include "core/error.hpp"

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
        throw Error(tr("The graphics driver rejected a shader: {}", log.data()));
    }
}

Owner<release_shader> compile(GLenum stage, const std::string& source) {
    Owner<release_shader> shader(glCreateShader(stage));
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    require(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    return shader;
}

} // namespace

Program::Program(const std::string& vertex_source, const std::string& fragment_source)
    : program_(glCreateProgram()) {
    const std::array shaders{compile(GL_VERTEX_SHADER, vertex_source),
                             compile(GL_FRAGMENT_SHADER, fragment_source)};
    for (const auto& shader : shaders) {
        glAttachShader(program_.name(), shader.name());
    }
    glLinkProgram(program_.name());
    for (const auto& shader : shaders) {
        glDetachShader(program_.name(), shader.name()); // Or the driver keeps its parsed source too.
    }
    require(program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

} // namespace relievo::gl
