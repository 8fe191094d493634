#pragma once

#include "gl/program.hpp"
#include "render/passes/detail_texture.hpp"
#include "render/passes/draw_settings.hpp"
#include "render/passes/light_cache.hpp"
#include "render/program_cache.hpp"
#include "render/terrain_tiles.hpp"
#include "terrain/lod/patch_mesh.hpp"

#include <span>

namespace relievo {

/// Draws a mesh of patches. Their vertices are made and sent a share at a time, since those of a large fixed
/// grid would take more memory than all else.
class PatchRenderer {
public:
    PatchRenderer();

    /// Before the frame's target is bound. See LightCache::update().
    void cache_light(std::span<const PatchBatch> batches, const TerrainTiles& tiles,
                     const DrawSettings& settings);
    void draw(std::span<const MeshPatch> patches, std::span<const PatchBatch> batches,
              const TerrainTiles& tiles, const DrawSettings& settings);

private:
    void upload(std::span<const MeshPatch> patches);
    const gl::Program& use_program(const TerrainVariant& variant, const DrawSettings& settings);

    gl::VertexArray layout_;
    gl::Buffer vertices_;
    std::vector<std::array<PatchVertex, kPatchVertices>> staged_;
    gl::Buffer indices_; ///< Of a full batch; every patch has the same triangles.

    TileSampler fast_sampler_{GL_LINEAR_MIPMAP_NEAREST};
    TileSampler fine_sampler_{GL_LINEAR_MIPMAP_LINEAR};
    LightCache light_cache_;
    std::optional<DetailTexture> detail_; ///< Made when it is first needed.
    ProgramCache programs_{"terrain"};
};

} // namespace relievo
