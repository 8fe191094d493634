#pragma once

#include "terrain/height_sampler.hpp"
#include "terrain/lod/patch_mesh.hpp"

namespace relievo {

struct WallVertex {
    glm::vec3 position; ///< Scene units from the camera.
    glm::vec2 outward;  ///< East and south, of unit length.
    float water;        ///< 1 on the side of the water, 0 on that of the ground.
};

/// Triangles from the edge of the mesh down to `data.floor`, and up to `data.water`. Only those that face the
/// camera. `ground` tells where a cut passes over voids.
[[nodiscard]] std::vector<WallVertex> build_walls(const PatchMesh& mesh, const LodSource& data,
                                                  const ViewState& view, const HeightSampler& ground);

} // namespace relievo
