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
    bool cut = false;    ///< Whether the outline of a Cut passes through its patches.
};

/// A leaf as it is drawn, in scene units from the camera. It takes under a third of the room of its vertices.
struct MeshPatch {
    TileKey key;
    std::array<float, kPatchRanks> east;
    std::array<float, kPatchRanks> south;
    std::array<std::array<float, kPatchRanks>, kPatchRanks> up; ///< [row from the north][column].
    std::array<std::uint8_t, 4>
        strides; ///< Quads to one of the neighbour's on the west, east, north and south.

    /// Those of grid_indices(kPatchRanks). Where two patches meet, their vertices are equal to the bit and
    /// none lies part-way along an edge.
    [[nodiscard]] std::array<PatchVertex, kPatchVertices> vertices() const;
};

/// The leaves of a selection, near ones first.
struct PatchMesh {
    std::vector<MeshPatch> patches;
    std::vector<PatchBatch> batches;
};

[[nodiscard]] PatchMesh build_mesh(const Selection& selection, const LodSource& data, const glm::dvec3& eye);

/// Parts each batch into the patches within the placement's cut and those that its outline crosses, so that
/// only the latter pay for it. The rest stay in the mesh, in no batch.
void apply_cut(PatchMesh& mesh, const LodSource& data);

/// The point of one of a mesh's patches over `cell`, in scene units from the eye.
[[nodiscard]] glm::vec3 point_on(const PatchMesh& mesh, int patch, const LodSource& data,
                                 const glm::dvec3& eye, glm::dvec2 cell);

} // namespace relievo
