#pragma once

#include "gl/program.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// Each is what follows "#define".
using Defines = std::vector<std::string>;

/// A file of shaders/ as the driver sees it: with a version, `defines`, and its #include lines resolved.
[[nodiscard]] std::string shader_source(std::string_view file, const Defines& defines);

/// Links NAME.vert and NAME.frag.
[[nodiscard]] gl::Program make_program(const std::string& name, const Defines& defines);

} // namespace relievo
