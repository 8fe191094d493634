#include "render/passes/patch_renderer.hpp"

#include "gl/vertices.hpp"

#include "render/passes/mask_textures.hpp"
#include "terrain/fixed_grid.hpp"

#include <cstdint>
#include <optional>

namespace relievo {
namespace {

std::vector<std::uint16_t> batch_indices() {
    static_assert(PatchBatch::kMaxPatches * kPatchVertices <= 1 << 16);
    const std::vector<std::uint32_t> patch = grid_indices(kPatchRanks);
    std::vector<std::uint16_t> indices;
    for (int i = 0; i < PatchBatch::kMaxPatches; ++i) {
        for (const std::uint32_t index : patch) {
            indices.push_back(static_cast<std::uint16_t>((i * kPatchVertices) + index));
        }
    }
    return indices;
}

void set_alpha_to_coverage(bool on) {
    for (const GLenum capability : {GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE}) {
        (on ? glEnable : glDisable)(capability);
    }
}

TerrainVariant variant_for(const PatchBatch& batch, const GroundTextures& textures,
                           const DrawSettings& settings) {
    const Look& look = settings.look;
    const double cell_px = settings.cell_px(batch.distance);
    TerrainVariant variant = textures.variant(look);
    variant.fine = settings.fine_filtering;
    variant.contours = settings.contour_interval.has_value();
    variant.water = settings.water && (batch.lowest <= *settings.water || !settings.cache_light);
    variant.wet_mask = settings.annotations.wet != nullptr;
    variant.highlight = settings.annotations.highlight != nullptr;
    variant.cut = batch.cut;
    variant.bounce = settings.bounce && variant.sky;
    variant.wireframe = look.wireframe;
    variant.levels = look.colour_levels;
    variant.detail = look.ground_detail && variant.lit && cell_px > DetailTexture::kFirstCellPx;
    variant.close_detail = variant.detail && cell_px * settings.line_px > DetailTexture::kCloseCellPx;
    variant.magnified = (variant.contours || variant.water) && cell_px * settings.line_px > 8;
    return variant;
}

/// Not if anything depends on the view, or if a lit tile would be stretched until its shadows blurred.
bool can_be_cached(const PatchBatch& batch, const GroundTextures& textures, const DrawSettings& settings) {
    constexpr double kMaxTexelPx = 2.5;
    const TerrainVariant live = variant_for(batch, textures, settings);
    return settings.cache_light && live.lit && live.matte && !live.water && !live.levels && !live.detail &&
           LightCache::model_of(textures).texel() * settings.cell_px(batch.distance) * settings.line_px <=
               kMaxTexelPx;
}

} // namespace

PatchRenderer::PatchRenderer() {
    gl::lay_out<PatchVertex>(layout_, vertices_, {{4, 0}}); // The position and the level, as one.
    gl::upload(indices_, GL_ELEMENT_ARRAY_BUFFER, batch_indices(), GL_STATIC_DRAW);
}

void PatchRenderer::upload(std::span<const MeshPatch> patches) {
    staged_.resize(patches.size());
    std::ranges::transform(patches, staged_.begin(), &MeshPatch::vertices);
    gl::upload(vertices_, GL_ARRAY_BUFFER, staged_);
}

void PatchRenderer::cache_light(std::span<const PatchBatch> batches, const TerrainTiles& tiles,
                                const DrawSettings& settings) {
    std::vector<GroundTextures> wanted;
    for (const PatchBatch& batch : batches) {
        if (const GroundTextures textures(batch, tiles, settings.detail);
            can_be_cached(batch, textures, settings)) {
            wanted.push_back(textures);
        }
    }
    light_cache_.update(wanted, settings);
}

const gl::Program& PatchRenderer::use_program(const TerrainVariant& variant, const DrawSettings& settings) {
    const gl::Program& program = programs_.use(variant.defines());
    set_ground_uniforms(program, settings);
    MaskTextures::set_uniforms(program, settings);
    if (variant.detail) {
        (detail_ ? *detail_ : detail_.emplace()).bind(program, settings);
    }
    return program;
}

void PatchRenderer::draw(std::span<const MeshPatch> patches, std::span<const PatchBatch> batches,
                         const TerrainTiles& tiles, const DrawSettings& settings) {
    // Back faces are drawn: with no base, the terrain's underside would otherwise be a hole.
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glBindVertexArray(layout_.name());

    const TileSampler::InUse sampling(settings.fine_filtering ? fine_sampler_ : fast_sampler_);

    std::optional<TerrainVariant> current;
    const gl::Program* program = nullptr;
    constexpr int kPatchesAShare = 1024;
    int share_begin = 0;
    int share_end = 0;
    for (const PatchBatch& batch : batches) {
        if (batch.first + batch.count > share_end) {
            if (share_end > 0) {
                glFinish(); // A driver would otherwise queue every share, and llvmpipe every triangle too.
            }
            share_begin = batch.first;
            share_end = std::min(share_begin + kPatchesAShare, batches.back().first + batches.back().count);
            upload(patches.subspan(share_begin, share_end - share_begin));
        }
        GroundTextures textures(batch, tiles, settings.detail);
        TerrainVariant variant = variant_for(batch, textures, settings);
        if (const TileTexture* lit =
                can_be_cached(batch, textures, settings) ? light_cache_.find(textures) : nullptr) {
            textures.drape = lit;
            variant.cached = true;
        }
        if (variant != current) {
            current = variant;
            program = &use_program(variant, settings);
            set_alpha_to_coverage((variant.voids || variant.cut) && variant.fine);
        }
        textures.bind(*program, settings);
        const auto draw_patches = [&] {
            glDrawElementsBaseVertex(GL_TRIANGLES, batch.count * kPatchTriangles * 3, GL_UNSIGNED_SHORT,
                                     nullptr, (batch.first - share_begin) * kPatchVertices);
        };
        // The water's surface is the same patches, flattened.
        if (const auto water = settings.water; water && batch.lowest < *water) {
            program->set("sheet", glm::vec2(1, *water - settings.view.camera.position.y));
            draw_patches();
            program->set("sheet", glm::vec2(0));
        }
        draw_patches();
    }
    set_alpha_to_coverage(false);
}

} // namespace relievo
