#include "export/obj.hpp"

#include "core/output_file.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

namespace relievo {

void write_obj(const Mesh& mesh, const std::filesystem::path& file) {
    OutputFile output(file);
    fmt::memory_buffer line;
    const auto print = [&](const auto& format, const auto&... values) {
        line.clear();
        fmt::format_to(fmt::appender(line), format, values...);
        output.write({line.data(), line.size()});
    };

    output.write("# Relievo terrain: +X east, +Y up, -Z north\no terrain\n");
    for (const MeshVertex& vertex : mesh.vertices) {
        print(FMT_COMPILE("v {} {} {}\n"), vertex.position.x, vertex.position.y, vertex.position.z);
    }
    for (const MeshVertex& vertex : mesh.vertices) {
        print(FMT_COMPILE("vt {} {}\n"), vertex.uv.x, vertex.uv.y);
    }
    for (const MeshVertex& vertex : mesh.vertices) {
        print(FMT_COMPILE("vn {} {} {}\n"), vertex.normal.x, vertex.normal.y, vertex.normal.z);
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        print(FMT_COMPILE("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n"), mesh.indices[i] + 1,
              mesh.indices[i + 1] + 1, mesh.indices[i + 2] + 1);
    }
    output.commit();
}

} // namespace relievo
