#include "render/shaders.hpp"

#include "core/strings.hpp"

#include <fmt/format.h>

namespace relievo {

std::string_view shader_file(std::string_view name); // Defined by relievo_embed.

std::string shader_source(std::string_view file, const Defines& defines) {
    std::string source = "#version 330 core\n";
    for (const std::string& define : defines) {
        source += fmt::format("#define {}\n", define);
    }
    for (const std::string_view line : split(shader_file(file), "\n")) {
        source += line.starts_with("#include") ? shader_file(split(line, "\"").at(1)) : line;
        source += '\n';
    }
    return source;
}

gl::Program make_program(const std::string& name, const Defines& defines) {
    return {shader_source(name + ".vert", defines), shader_source(name + ".frag", defines)};
}

} // namespace relievo
