#pragma once

#include "gl/program.hpp"
#include "render/passes/draw_settings.hpp"
#include "render/program_cache.hpp"
#include "render/terrain_tiles.hpp"
#include "terrain/lod/patch_mesh.hpp"

#include <span>

namespace relievo {

/// The switches of the terrain shader. A CPU runs both sides of a branch, so each choice is its own program.
struct TerrainVariant {
    bool lit = true; ///< With `unlit` too, the Lighting strength mixes the two.
    bool unlit = false;
    bool voids = false;
    bool fine = false;  ///< Filters anisotropically.
    bool matte = false; ///< Fixes the material.
    bool shadows = false;
    bool sky = false; ///< Knows how much of it is in view.
    bool contours = false;
    bool water = false;
    bool wet_mask = false; ///< The water is kept to a mask.
    bool highlight = false;
    bool wireframe = false;
    bool levels = false;

    [[nodiscard]] Defines defines() const;
    bool operator==(const TerrainVariant&) const = default;
};

/// Holds a mesh of patches in GPU buffers, and draws it.
class PatchRenderer {
public:
    PatchRenderer();

    void upload(std::span<const PatchVertex> vertices);
    void draw(std::span<const PatchBatch> batches, const TerrainTiles& tiles, const DrawSettings& settings);

private:
    const gl::Program& use_program(const TerrainVariant& variant, const DrawSettings& settings);

    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_; ///< Of a full batch; every patch has the same triangles.

    gl::Sampler fast_sampler_;
    gl::Sampler fine_sampler_;
    ProgramCache programs_{"terrain"};
};

} // namespace relievo
