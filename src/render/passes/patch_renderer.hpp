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

/// Holds a mesh of patches in GPU buffers, and draws it.
class PatchRenderer {
public:
    PatchRenderer();

    void upload(std::span<const PatchVertex> vertices);
    /// Before the frame's target is bound. See LightCache::update().
    void cache_light(std::span<const PatchBatch> batches, const TerrainTiles& tiles,
                     const DrawSettings& settings);
    void draw(std::span<const PatchBatch> batches, const TerrainTiles& tiles, const DrawSettings& settings);

private:
    const gl::Program& use_program(const TerrainVariant& variant, const DrawSettings& settings);

    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_; ///< Of a full batch; every patch has the same triangles.

    TileSampler fast_sampler_{GL_LINEAR_MIPMAP_NEAREST};
    TileSampler fine_sampler_{GL_LINEAR_MIPMAP_LINEAR};
    LightCache light_cache_;
    std::optional<DetailTexture> detail_; ///< Made when it is first needed.
    ProgramCache programs_{"terrain"};
};

} // namespace relievo
