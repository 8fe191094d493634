#pragma once

#include "gl/program.hpp"
#include "render/draw_settings.hpp"
#include "render/program_cache.hpp"
#include "render/terrain_tiles.hpp"
#include "terrain/lod/patch_mesh.hpp"

#include <span>

namespace relievo {

/// The switches of the terrain shader. A CPU runs both sides of a branch, so each choice is its own program.
struct TerrainVariant {
    SurfaceMode mode = SurfaceMode::Tint; ///< Tint stands for all that are lit.
    bool drape = false;                   ///< Samples the texture,
    bool tint = false;                    ///< and the colour table, which lies under it.
    bool voids = false;
    bool fine = false;  ///< Filters anisotropically.
    bool matte = false; ///< Fixes the material.
    bool shadows = false;
    bool sky = false; ///< Knows how much of it is in view.
    bool contours = false;
    bool water = false;
    bool wet_mask = false; ///< The water is kept to a mask.
    bool viewshed = false;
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
    void bind_colours(const ColourTable& table);
    const gl::Program& use_program(const TerrainVariant& variant, const DrawSettings& settings);

    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_; ///< Of a full batch; every patch has the same triangles.
    gl::Texture colours_;
    const ColourTable* colours_shown_ = nullptr;
    gl::Sampler fast_sampler_;
    gl::Sampler fine_sampler_;
    ProgramCache programs_{"terrain"};
};

} // namespace relievo
