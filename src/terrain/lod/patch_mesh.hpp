#pragma once

#include "terrain/lod/selection.hpp"

#include <glm/vec3.hpp>

#include <vector>

namespace relievo {

struct PatchVertex {
    glm::vec3 position; ///< Scene units from the camera, so that floats are finest where the eye is.
    float level;
};

/// Consecutive patches that share their texture tiles.
struct PatchBatch {
    static constexpr int kMaxPatches = 128;

    int first = 0;
    int count = 0;
    TileKey relief;
    TileKey drape;
    TileKey sky;
    double lowest = 0;   ///< The y of its lowest ground.
    double distance = 0; ///< From the eye to its nearest patch.
};

/// The leaves of a selection, near ones first, each as the kPatchVertices vertices of
/// grid_indices(kPatchRanks). Where two patches meet, their vertices are equal to the bit and none lies
/// part-way along an edge.
struct PatchMesh {
    std::vector<PatchVertex> vertices;
    std::vector<float> unmerged_y; ///< Of each vertex, where it would be if it had not joined another.
    std::vector<TileKey> keys;
    std::vector<PatchBatch> batches;
};

[[nodiscard]] PatchMesh build_mesh(const Selection& selection, const LodSource& data, const glm::dvec3& eye);

/// The point of one of a mesh's patches over `cell`, in scene units from the eye.
[[nodiscard]] glm::vec3 point_on(const PatchMesh& mesh, int patch, const LodSource& data,
                                 const glm::dvec3& eye, glm::dvec2 cell);

} // namespace relievo
