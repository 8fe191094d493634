#pragma once

#include "mesh/solid.hpp"
#include "platform/output_file.hpp"
#include "scene/look.hpp"
#include "terrain/fixed_grid.hpp"

namespace relievo {

/// In scene units, with normals from its own triangles.
[[nodiscard]] Mesh to_mesh(Tin tin, const Placement& placement);

/// Wavefront OBJ with positions, texture coordinates and normals, in the mesh's vertex order.
void write_obj(const Mesh& mesh, std::string_view material_file, std::string_view credit, OutputFile& output,
               const Progress& progress);
[[nodiscard]] std::string material_for_obj(const Look& look, std::string_view texture_file);

/// Binary glTF, with `png` as its base colour.
void write_glb(const Mesh& mesh, const Look& look, std::string_view png, std::string_view credit,
               OutputFile& output);

/// Its header has room for the first 70 bytes of `credit`.
void write_stl(const Solid& solid, std::string_view credit, OutputFile& output, const Progress& progress);

} // namespace relievo
