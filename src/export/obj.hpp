#pragma once

#include "terrain/fixed_grid.hpp"

#include <filesystem>

namespace relievo {

/// Writes Wavefront OBJ with positions, texture coordinates and normals, in the mesh's vertex order.
void write_obj(const Mesh& mesh, const std::filesystem::path& file);

} // namespace relievo
