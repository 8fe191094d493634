#include "gl/context.hpp"

#include "core/error.hpp"

namespace relievo::gl {

void load(GLADloadfunc find_function) {
    if (gladLoadGL(find_function) == 0 || GLAD_GL_VERSION_3_3 == 0) {
        throw Error(tr("Relievo needs OpenGL 3.3, which this graphics driver does not offer."));
    }
    // Reversed floating-point depth is evenly precise at every distance, unless GL first maps it to -1..1.
    // Without the extension the same matrices work, as precisely as a 23-bit buffer.
    if (GLAD_GL_ARB_clip_control != 0) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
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
    // A driver may keep a flag for each kind of error, and those that follow from the first say nothing new.
    for (int kinds = 8; error != GL_NO_ERROR && kinds > 0 && glGetError() != GL_NO_ERROR;) {
        --kinds;
    }
    if (error == GL_OUT_OF_MEMORY) {
        throw Error(tr("There is not enough graphics memory."));
    }
    if (error != GL_NO_ERROR) {
        throw Error(tr("The graphics driver reported OpenGL error {:#06x}.", error));
    }
}

} // namespace relievo::gl
