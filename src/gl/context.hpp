#pragma once

#include <glad/gl.h>

#include <string>

namespace relievo::gl {

/// Loads the functions of the current context, and sets its range of depth. Throws an Error if it is older
/// than OpenGL 3.3.
void load(GLADloadfunc find_function);

[[nodiscard]] std::string renderer_name();

[[nodiscard]] int integer(GLenum name);

/// Throws an Error if any GL call has failed since the last check.
void check_errors();

} // namespace relievo::gl
