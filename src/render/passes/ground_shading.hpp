#pragma once

#include "gl/program.hpp"
#include "render/passes/draw_settings.hpp"
#include "render/shaders.hpp"
#include "render/terrain_tiles.hpp"
#include "terrain/lod/patch_mesh.hpp"

namespace relievo {

// The C++ side of ground.glsl, for the terrain's pass and the light cache.

/// The switches of the terrain shader. A CPU runs both sides of a branch, so each choice is its own program.
struct TerrainVariant {
    bool lit = true; ///< With `unlit` too, the Lighting strength mixes the two.
    bool unlit = false;
    bool voids = false;
    bool fine = false;  ///< Filters anisotropically, into a multisampled target.
    bool matte = false; ///< Fixes the material.
    bool shadows = false;
    bool sky = false; ///< Knows how much of it is in view.
    bool contours = false;
    bool water = false;
    bool wet_mask = false; ///< The water is kept to a mask.
    bool highlight = false;
    bool wireframe = false;
    bool levels = false;
    bool detail = false;       ///< Adds ground detail.
    bool close_detail = false; ///< And its two finest scales too.
    bool magnified = false;    ///< Interpolates heights itself.
    bool cached = false;       ///< Takes its light from the LightCache.
    bool cut = false;          ///< Ends at the outline of a Cut.
    bool bounce = false;       ///< Has a BounceLight.

    [[nodiscard]] Defines defines() const;

    bool operator==(const TerrainVariant&) const = default;
};

/// The textures that a batch of patches is shaded from: its own, or those that stand in for them.
struct GroundTextures {
    GroundTextures(const PatchBatch& batch, const TerrainTiles& tiles, const LodSettings& detail);

    const ReliefTexture* relief;
    const TileTexture* drape;
    const HorizonTexture* sun; ///< Null with no shadows.
    const HorizonTexture* sky; ///< Null with no occlusion.

    /// The variant that lights them, and does no more.
    [[nodiscard]] TerrainVariant variant(const Look& look) const;

    /// For a program that is in use.
    void bind(const gl::Program& program, const DrawSettings& settings) const;
};

/// The scale and bias from a horizontal offset from the eye to a tile's texture coordinates.
[[nodiscard]] glm::vec4 frame_from_eye(const TileTexture& tile, const DrawSettings& settings);

/// Sets what is the same for all batches, in a program that is in use.
void set_ground_uniforms(const gl::Program& program, const DrawSettings& settings);

/// How tiles are filtered.
class TileSampler {
public:
    explicit TileSampler(GLint minification);

    /// Gives it to the tiles' texture units while this lives, and then leaves GL as other renderers expect
    /// it.
    class InUse {
    public:
        explicit InUse(const TileSampler& sampler);
        ~InUse();
        InUse(const InUse&) = delete;
        InUse& operator=(const InUse&) = delete;
    };

private:
    gl::Sampler sampler_;
};

} // namespace relievo
