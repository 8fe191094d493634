#include "gl/context.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

namespace relievo::gl {

void load(GLADloadfunc find_function) {
    if (gladLoadGL(find_function) < GLAD_MAKE_VERSION(3, 3)) {
        throw Error("Relievo needs OpenGL 3.3, which this graphics driver does not offer.");
    }
}

std::string renderer_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

int integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void check_errors() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        throw Error("There is not enough graphics memory.");
    }
    if (error != GL_NO_ERROR) {
        throw Error(fmt::format("The graphics driver reported OpenGL error {:#06x}.", error));
    }
}

} // namespace relievo::gl
