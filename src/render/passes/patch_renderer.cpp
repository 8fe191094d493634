#include "render/passes/patch_renderer.hpp"

#include "gl/vertices.hpp"
#include "layers/surface_marks.hpp"
#include "render/passes/daylight.hpp"
#include "render/passes/mask_textures.hpp"
#include "terrain/fixed_grid.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <cstdint>
#include <optional>

namespace relievo {
namespace {

constexpr int kReliefUnit = 0;
constexpr int kDrapeUnit = 1;
constexpr int kSunUnit = 2;
constexpr int kSkyUnit = 3;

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

void configure(const gl::Sampler& sampler, GLint minification) {
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, minification);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void set_alpha_to_coverage(bool on) {
    for (const GLenum capability : {GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE}) {
        (on ? glEnable : glDisable)(capability);
    }
}

/// Gives the tiles' units a sampler while it lives, and then leaves GL as other renderers expect it.
class TileSampling {
public:
    explicit TileSampling(const gl::Sampler& sampler) { use(sampler.name()); }
    ~TileSampling() {
        use(0);
        glActiveTexture(GL_TEXTURE0);
        set_alpha_to_coverage(false);
    }
    TileSampling(const TileSampling&) = delete;
    TileSampling& operator=(const TileSampling&) = delete;

private:
    static void use(GLuint sampler) {
        for (const int unit : {kReliefUnit, kDrapeUnit, kSunUnit, kSkyUnit}) {
            glBindSampler(unit, sampler);
        }
    }
};

/// Binds a tile, and returns the scale and bias from a horizontal offset from the eye to its coordinates.
glm::vec4 bind(const TileTexture& tile, int unit, const DrawSettings& settings) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, tile.name());
    const Placement& placement = settings.placement;
    const glm::dvec2 eye_cell =
        placement.uv_at(settings.view.camera.position) * glm::dvec2(settings.cells - 1);
    const TextureFrame& frame = tile.frame();
    return {1.0 / (placement.cell_size(settings.cells) * frame.size), (eye_cell - frame.origin) / frame.size};
}

/// Heights as the shader has them: 0 at the lowest point, and 1 at the highest.
struct ShaderHeights {
    double low;
    double span;

    explicit ShaderHeights(const Placement& placement)
        : low(placement.range.low), span(placement.range.span() > 0 ? placement.range.span() : 1) {}

    [[nodiscard]] double of(double height) const { return (height - low) / span; }

    [[nodiscard]] double just_above(double height) const { return of(height) + kLevelTolerance; }
};

glm::vec4 relief_decoding(const ReliefTile::Decoding& tile, const DrawSettings& settings) {
    const ShaderHeights heights(settings.placement);
    return {tile.slope_scale / heights.span / settings.placement.cell_size(settings.cells),
            tile.height_scale / heights.span, heights.of(tile.height_middle)};
}

void set_surface(const gl::Program& program, const DrawSettings& settings) {
    const Look& look = settings.look;
    const Placement& placement = settings.placement;
    const ShaderHeights heights(placement);
    program.set("vertical_scale", static_cast<float>(heights.span * placement.scale));
    program.set("metallic", static_cast<float>(look.metallic));
    program.set("smoothness", static_cast<float>(look.smoothness));
    program.set("lighting", static_cast<float>(look.lighting));
    program.set("occlusion", static_cast<float>(look.occlusion));
    // The sun's lower edge stays above level ground, which would otherwise shade itself.
    const double altitude = glm::radians(look.sun_altitude);
    program.set(
        "sun_disc",
        glm::vec3(std::sin(altitude), std::cos(altitude),
                  std::max(1e-5, std::sin(std::min(glm::radians(look.shadow_softness) / 2, altitude)))));
    if (const auto interval = settings.contour_interval) {
        const double per_height = heights.span / *interval;
        program.set("contours",
                    glm::vec3(per_height, std::fmod(-heights.just_above(0) * per_height, kIndexContourEvery),
                              settings.line_px));
    }
    if (look.water_level) {
        const double level = heights.just_above(*look.water_level);
        program.set("water", glm::vec2(level, 1 / std::max(level, kMinWaterDepth)));
    }
}

TerrainVariant variant_for(const PatchBatch& batch, const TerrainTiles& tiles, const DrawSettings& settings) {
    const Look& look = settings.look;
    return {.lit = look.lighting > 0,
            .unlit = look.lighting < 1,
            .voids = tiles.relief(batch.relief).decoding.has_voids,
            .fine = settings.fine_filtering,
            .matte = look.metallic == 0 && look.smoothness == 0,
            .shadows = settings.detail.shadows,
            .sky = settings.detail.sky_coarsening > 0,
            .contours = settings.contour_interval.has_value(),
            .water = settings.water.has_value(),
            .wet_mask = settings.annotations.wet != nullptr,
            .highlight = settings.annotations.highlight != nullptr,
            .wireframe = look.wireframe,
            .levels = look.colour_levels};
}

void bind_tiles(const gl::Program& program, const TerrainVariant& variant, const PatchBatch& batch,
                const TerrainTiles& tiles, const DrawSettings& settings) {
    const ReliefTexture& relief = tiles.relief(batch.relief);
    program.set("relief_frame", bind(relief, kReliefUnit, settings));
    program.set("relief_decoding", relief_decoding(relief.decoding, settings));
    program.set("drape_frame", bind(tiles.drape(batch.drape), kDrapeUnit, settings));
    const auto steepening = static_cast<float>(settings.placement.scale / settings.placement.size());
    if (variant.shadows) {
        const HorizonTexture& sun = tiles.sun_horizon(batch.relief);
        program.set("sun_horizon_frame", bind(sun, kSunUnit, settings));
        program.set("sun_horizon_scale", sun.scale * steepening);
    }
    if (variant.sky) {
        const HorizonTexture& sky = tiles.sky_horizon(batch.sky);
        program.set("sky_horizon_frame", bind(sky, kSkyUnit, settings));
        program.set("sky_horizon_scale", sky.scale * steepening);
    }
}

} // namespace

Defines TerrainVariant::defines() const {
    Defines result{fmt::format("PATCH_RANKS {}", kPatchRanks),

                   fmt::format("INDEX_EVERY {}.0", kIndexContourEvery)};
    for (const auto& [on, name] : {std::pair(lit, "LIT"),
                                   {unlit, "UNLIT"},
                                   {voids, "VOIDS"},
                                   {fine, "FINE"},
                                   {matte, "MATTE"},
                                   {shadows, "SHADOWS"},
                                   {sky, "SKY"},
                                   {contours, "CONTOURS"},
                                   {water, "WATER"},
                                   {wet_mask, "WET_MASK"},
                                   {highlight, "HIGHLIGHT"},
                                   {wireframe, "WIREFRAME"},
                                   {levels, "LEVELS"}}) {
        if (on) {
            result.emplace_back(name);
        }
    }
    return result;
}

PatchRenderer::PatchRenderer() {
    gl::lay_out<PatchVertex>(layout_, vertices_, {{4, 0}}); // The position and the level, as one.
    gl::upload(indices_, GL_ELEMENT_ARRAY_BUFFER, batch_indices(), GL_STATIC_DRAW);
    configure(fast_sampler_, GL_LINEAR_MIPMAP_NEAREST);
    configure(fine_sampler_, GL_LINEAR_MIPMAP_LINEAR);
}

void PatchRenderer::upload(std::span<const PatchVertex> vertices) {
    gl::upload(vertices_, GL_ARRAY_BUFFER, vertices);
}

const gl::Program& PatchRenderer::use_program(const TerrainVariant& variant, const DrawSettings& settings) {
    const gl::Program& program = programs_.use(variant.defines());
    set_view_uniforms(program, settings);
    set_surface(program, settings);
    MaskTextures::set_uniforms(program, settings);
    for (const auto& [name, unit] : {std::pair("relief", kReliefUnit),
                                     {"drape", kDrapeUnit},
                                     {"sun_horizon", kSunUnit},
                                     {"sky_horizon", kSkyUnit}}) {
        program.set(name, unit);
    }
    return program;
}

void PatchRenderer::draw(std::span<const PatchBatch> batches, const TerrainTiles& tiles,
                         const DrawSettings& settings) {
    // Back faces are drawn: with no base, the terrain's underside would otherwise be a hole.
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glBindVertexArray(layout_.name());

    const TileSampling sampling(settings.fine_filtering ? fine_sampler_ : fast_sampler_);

    std::optional<TerrainVariant> current;
    const gl::Program* program = nullptr;
    for (const PatchBatch& batch : batches) {
        if (const TerrainVariant variant = variant_for(batch, tiles, settings); variant != current) {
            current = variant;
            program = &use_program(variant, settings);
            set_alpha_to_coverage(variant.voids && variant.fine);
        }
        bind_tiles(*program, *current, batch, tiles, settings);
        const auto draw_patches = [&] {
            glDrawElementsBaseVertex(GL_TRIANGLES, batch.count * kPatchTriangles * 3, GL_UNSIGNED_SHORT,
                                     nullptr, batch.first * kPatchVertices);
        };
        // The water's surface is the same patches, flattened.
        if (const auto water = settings.water; water && batch.lowest < *water) {
            program->set("sheet", glm::vec2(1, *water - settings.view.camera.position.y));
            draw_patches();
            program->set("sheet", glm::vec2(0));
        }
        draw_patches();
    }
}

} // namespace relievo
