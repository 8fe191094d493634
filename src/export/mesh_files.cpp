#include "export/mesh_files.hpp"

#include "core/strings.hpp"
#include "core/tasks/parallel.hpp"
#include "core/translation.hpp"
#include "text/typesetting.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <bit>
#include <nlohmann/json.hpp>

namespace relievo {
namespace {

static_assert(std::endian::native == std::endian::little, "GLB and STL are written as they lie in memory");

void write_words(OutputFile& output, std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words) {
        output.write_raw(std::array{static_cast<std::uint32_t>(word)});
    }
}

/// Writes `count` records in order, though `make(appender, index)` makes them on all cores.
void write_records(OutputFile& output, std::size_t count, const Progress& progress, const auto& make) {
    constexpr std::size_t kAtOnce = 8192;
    std::array<fmt::memory_buffer, 8> parts;
    for (std::size_t first = 0; first < count; first += kAtOnce * parts.size()) {
        progress.report(static_cast<double>(first) / static_cast<double>(count));
        parallel_for(parts.size(), [&](int part) {
            parts.at(part).clear();
            for (std::size_t i = first + (part * kAtOnce);
                 i < std::min(first + ((part + 1) * kAtOnce), count); ++i) {
                make(fmt::appender(parts.at(part)), i);
            }
        });
        std::ranges::for_each(
            parts, [&](const fmt::memory_buffer& part) { output.write({part.data(), part.size()}); });
    }
}

std::string glb_json(const Mesh& mesh, const Look& look, std::string_view credit, std::size_t png_bytes) {
    glm::vec3 low = mesh.vertices.front().position;
    glm::vec3 high = low;
    for (const MeshVertex& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    constexpr int kUnsignedInt = 5125; // glTF takes these from OpenGL.
    constexpr int kFloat = 5126;
    constexpr int kLinear = 9729;
    constexpr int kTrilinear = 9987;
    constexpr int kClampToEdge = 33071;
    constexpr int kVertexBuffer = 34962;
    constexpr int kIndexBuffer = 34963;
    const std::size_t vertex_bytes = std::span(mesh.vertices).size_bytes();
    const std::size_t index_bytes = std::span(mesh.indices).size_bytes();
    const auto attribute = [&](std::size_t offset, const char* type) {
        return nlohmann::json{{"bufferView", 0},
                              {"byteOffset", offset},
                              {"componentType", kFloat},
                              {"count", mesh.vertices.size()},
                              {"type", type}};
    };

    auto gltf = nlohmann::json::parse(R"({
        "asset": {"version": "2.0", "generator": "Relievo"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "terrain", "mesh": 0}],
        "meshes": [{"name": "terrain", "primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}]}],
        "materials": [{"name": "terrain", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"sampler": 0, "source": 0}],
        "images": [{"bufferView": 2, "mimeType": "image/png"}]
    })");
    if (!credit.empty()) {
        gltf["asset"]["copyright"] = valid_utf8(credit);
    }
    gltf["materials"][0]["pbrMetallicRoughness"].update(
        {{"metallicFactor", look.metallic}, {"roughnessFactor", 1 - look.smoothness}});
    gltf["samplers"][0] = {
        {"magFilter", kLinear}, {"minFilter", kTrilinear}, {"wrapS", kClampToEdge}, {"wrapT", kClampToEdge}};
    gltf["accessors"] = {attribute(0, "VEC3"),
                         attribute(12, "VEC3"),
                         attribute(24, "VEC2"),
                         {{"bufferView", 1},
                          {"componentType", kUnsignedInt},
                          {"count", mesh.indices.size()},
                          {"type", "SCALAR"}}};
    gltf["accessors"][0].update({{"min", {low.x, low.y, low.z}}, {"max", {high.x, high.y, high.z}}});
    gltf["bufferViews"] = {
        {{"buffer", 0},
         {"byteLength", vertex_bytes},
         {"byteStride", sizeof(MeshVertex)},
         {"target", kVertexBuffer}},
        {{"buffer", 0}, {"byteOffset", vertex_bytes}, {"byteLength", index_bytes}, {"target", kIndexBuffer}},
        {{"buffer", 0}, {"byteOffset", vertex_bytes + index_bytes}, {"byteLength", png_bytes}}};
    gltf["buffers"][0]["byteLength"] = vertex_bytes + index_bytes + png_bytes;
    return gltf.dump();
}

} // namespace

Mesh to_mesh(Tin tin, const Placement& placement) {
    Mesh mesh{.indices = std::move(tin.corners)};
    mesh.vertices.reserve(tin.points.size());
    for (std::size_t i = 0; i < tin.points.size(); ++i) {
        const glm::dvec2 uv = glm::dvec2(tin.points[i]) / glm::dvec2(tin.size - 1);
        mesh.vertices.push_back(
            {placement.to_scene(UvPoint(uv), tin.heights[i]), glm::vec3(0), {uv.x, 1 - uv.y}});
    }
    // In units of the terrain's size, so that no product underflows.
    const auto unit = static_cast<float>(1 / placement.size());
    for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
        const auto side = [&](int to) {
            return (mesh.vertices[corner[to]].position - mesh.vertices[corner[0]].position) * unit;
        };
        const glm::vec3 facing = glm::cross(side(1), side(2));
        std::for_each(corner, corner + 3, [&](unsigned index) { mesh.vertices[index].normal += facing; });
    }
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.normal = glm::normalize(vertex.normal);
    }
    return mesh;
}

void write_obj(const Mesh& mesh, std::string_view material_file, std::string_view credit, OutputFile& output,
               const Progress& progress) {
    output.write(
        fmt::format("# Relievo terrain: +X east, +Y up, -Z north\n{}mtllib {}\no terrain\nusemtl terrain\n",
                    credit.empty() ? "" : fmt::format("# {}\n", credit), material_file));
    write_records(output, mesh.vertices.size(), progress.part(0, 0.25),
                  [&](fmt::appender out, std::size_t i) {
                      const glm::vec3& at = mesh.vertices[i].position;
                      fmt::format_to(out, FMT_COMPILE("v {} {} {}\n"), at.x, at.y, at.z);
                  });
    write_records(
        output, mesh.vertices.size(), progress.part(0.25, 0.45), [&](fmt::appender out, std::size_t i) {
            fmt::format_to(out, FMT_COMPILE("vt {} {}\n"), mesh.vertices[i].uv.x, mesh.vertices[i].uv.y);
        });
    write_records(output, mesh.vertices.size(), progress.part(0.45, 0.7),
                  [&](fmt::appender out, std::size_t i) {
                      const glm::vec3& normal = mesh.vertices[i].normal;
                      fmt::format_to(out, FMT_COMPILE("vn {} {} {}\n"), normal.x, normal.y, normal.z);
                  });
    write_records(output, mesh.indices.size() / 3, progress.part(0.7, 1),
                  [&](fmt::appender out, std::size_t i) {
                      fmt::format_to(out, FMT_COMPILE("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n"),
                                     mesh.indices[3 * i] + 1, mesh.indices[(3 * i) + 1] + 1,
                                     mesh.indices[(3 * i) + 2] + 1);
                  });
}

std::string material_for_obj(const Look& look, std::string_view texture_file) {
    return fmt::format("newmtl terrain\nKd 1 1 1\nKs {0:.3f} {0:.3f} {0:.3f}\nNs {1:.1f}\nPm {2}\nPr "
                       "{3}\nillum 2\nmap_Kd {4}\n",
                       look.smoothness / 2, 1000 * look.smoothness * look.smoothness, look.metallic,
                       1 - look.smoothness, texture_file);
}

void write_glb(const Mesh& mesh, const Look& look, std::string_view png, std::string_view credit,
               OutputFile& output) {
    static_assert(sizeof(MeshVertex) == 32);
    const auto padding = [](std::size_t bytes) { return (4 - (bytes % 4)) % 4; };
    std::string json = glb_json(mesh, look, credit, png.size());
    json.append(padding(json.size()), ' ');
    const std::size_t binary = std::span(mesh.vertices).size_bytes() + std::span(mesh.indices).size_bytes() +
                               png.size() + padding(png.size());
    if (28 + json.size() + binary > std::numeric_limits<std::uint32_t>::max()) {
        throw Error(tr("A GLB file cannot pass 4 GiB: ask for fewer triangles."));
    }
    output.write("glTF");
    write_words(output, {2, 28 + json.size() + binary, json.size()});
    output.write("JSON" + json);
    write_words(output, {binary});
    output.write({"BIN\0", 4});
    for (MeshVertex vertex : mesh.vertices) {
        vertex.uv.y = 1 - vertex.uv.y; // glTF counts from the top of the image.
        output.write_raw(std::array{vertex});
    }
    output.write_raw(mesh.indices);
    output.write(png);
    output.write(std::string(padding(png.size()), '\0'));
}

void write_stl(const Solid& solid, std::string_view credit, OutputFile& output, const Progress& progress) {
    std::string header = credit.empty() ? "Relievo terrain in millimetres: Z up, +Y north"
                                        : "In mm. " + first_line(credit, 70);
    header.resize(80, ' ');
    output.write(header);
    write_words(output, {solid.corners.size() / 3});
    write_records(output, solid.corners.size() / 3, progress, [&](fmt::appender out, std::size_t i) {
        const auto corner = [&](std::size_t which) { return solid.vertices[solid.corners[(3 * i) + which]]; };
        const glm::dvec3 facing = glm::cross(glm::dvec3(corner(1)) - glm::dvec3(corner(0)),
                                             glm::dvec3(corner(2)) - glm::dvec3(corner(0)));
        const glm::vec3 normal = facing / std::max(glm::length(facing), 1e-300);
        const auto bytes =
            std::bit_cast<std::array<char, 48>>(std::array{normal, corner(0), corner(1), corner(2)});
        fmt::format_to(out, FMT_COMPILE("{}{}"), std::string_view(bytes.data(), bytes.size()),
                       std::string_view("\0\0", 2));
    });
}

} // namespace relievo
