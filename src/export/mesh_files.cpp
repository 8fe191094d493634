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
    const auto exact = [](const glm::dvec3& v) { return fmt::format("[{},{},{}]", v.x, v.y, v.z); };
    const std::size_t vertex_bytes = std::span(mesh.vertices).size_bytes();
    const std::size_t index_bytes = std::span(mesh.indices).size_bytes();
    return fmt::format(
        R"({{"asset":{{"version":"2.0","generator":"Relievo"{copyright}}},"scene":0,"scenes":[{{"nodes":[0]}}],)"
        R"("nodes":[{{"name":"terrain","mesh":0}}],"meshes":[{{"name":"terrain","primitives":[{{"attributes":)"
        R"({{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2}},"indices":3,"material":0}}]}}],)"
        R"("materials":[{{"name":"terrain","pbrMetallicRoughness":{{"baseColorTexture":{{"index":0}},)"
        R"("metallicFactor":{metallic},"roughnessFactor":{roughness}}}}}],"textures":[{{"sampler":0,"source":0}}],)"
        R"("samplers":[{{"magFilter":9729,"minFilter":9987,"wrapS":33071,"wrapT":33071}}],)"
        R"("images":[{{"bufferView":2,"mimeType":"image/png"}}],"accessors":[)"
        R"({{"bufferView":0,"componentType":5126,"count":{vertices},"type":"VEC3","min":{low},"max":{high}}},)"
        R"({{"bufferView":0,"byteOffset":12,"componentType":5126,"count":{vertices},"type":"VEC3"}},)"
        R"({{"bufferView":0,"byteOffset":24,"componentType":5126,"count":{vertices},"type":"VEC2"}},)"
        R"({{"bufferView":1,"componentType":5125,"count":{indices},"type":"SCALAR"}}],"bufferViews":[)"
        R"({{"buffer":0,"byteLength":{vertex_bytes},"byteStride":32,"target":34962}},)"
        R"({{"buffer":0,"byteOffset":{vertex_bytes},"byteLength":{index_bytes},"target":34963}},)"
        R"({{"buffer":0,"byteOffset":{mesh_bytes},"byteLength":{png_bytes}}}],"buffers":[{{"byteLength":{bytes}}}]}})",
        fmt::arg("copyright",
                 credit.empty() ? "" : R"(,"copyright":)" + nlohmann::json(valid_utf8(credit)).dump()),
        fmt::arg("metallic", look.metallic), fmt::arg("roughness", 1 - look.smoothness),
        fmt::arg("vertices", mesh.vertices.size()), fmt::arg("indices", mesh.indices.size()),
        fmt::arg("low", exact(low)), fmt::arg("high", exact(high)), fmt::arg("vertex_bytes", vertex_bytes),
        fmt::arg("index_bytes", index_bytes), fmt::arg("mesh_bytes", vertex_bytes + index_bytes),
        fmt::arg("png_bytes", png_bytes), fmt::arg("bytes", vertex_bytes + index_bytes + png_bytes));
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
