#include "render/passes/ground_shading.hpp"

#include "layers/surface_marks.hpp"
#include "render/passes/daylight.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

constexpr int kReliefUnit = 0;
constexpr int kDrapeUnit = 1;
constexpr int kSunUnit = 2;
constexpr int kSkyUnit = 3;

void use_sampler(GLuint sampler) {
    for (const int unit : {kReliefUnit, kDrapeUnit, kSunUnit, kSkyUnit}) {
        glBindSampler(unit, sampler);
    }
}

glm::vec4 bind_tile(const TileTexture& tile, int unit, const DrawSettings& settings) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, tile.name());
    return frame_from_eye(tile, settings);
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
    const double altitude = glm::radians(std::max(look.sun_altitude, 0.0));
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
                                   {levels, "LEVELS"},
                                   {detail, close_detail ? "DETAIL 4" : "DETAIL 2"},
                                   {magnified, "MAGNIFIED"},
                                   {cached, "CACHED"},
                                   {cut, "CUT"},
                                   {bounce, "BOUNCE"}}) {
        if (on) {
            result.emplace_back(name);
        }
    }
    return result;
}

GroundTextures::GroundTextures(const PatchBatch& batch, const TerrainTiles& tiles, const LodSettings& detail)
    : relief(&tiles.relief(batch.relief)), drape(&tiles.drape(batch.drape)),
      sun(detail.shadows ? &tiles.sun_horizon(batch.relief) : nullptr),
      sky(detail.sky_coarsening > 0 ? &tiles.sky_horizon(batch.sky) : nullptr) {}

TerrainVariant GroundTextures::variant(const Look& look) const {
    return {.lit = look.lighting > 0,
            .unlit = look.lighting < 1,
            .voids = relief->decoding.has_voids,
            .matte = look.metallic == 0 && look.smoothness == 0,
            .shadows = sun != nullptr,
            .sky = sky != nullptr};
}

void GroundTextures::bind(const gl::Program& program, const DrawSettings& settings) const {
    program.set("relief_frame", bind_tile(*relief, kReliefUnit, settings));
    program.set("relief_decoding", relief_decoding(relief->decoding, settings));
    program.set("drape_frame", bind_tile(*drape, kDrapeUnit, settings));
    const auto steepening = static_cast<float>(settings.placement.scale / settings.placement.size());
    if (sun != nullptr) {
        program.set("sun_horizon_frame", bind_tile(*sun, kSunUnit, settings));
        program.set("sun_horizon_scale", sun->scale * steepening);
    }
    if (sky != nullptr) {
        program.set("sky_horizon_frame", bind_tile(*sky, kSkyUnit, settings));
        program.set("sky_horizon_scale", sky->scale * steepening);
    }
}

glm::vec4 frame_from_eye(const TileTexture& tile, const DrawSettings& settings) {
    const Placement& placement = settings.placement;
    const glm::dvec2 eye_cell =
        placement.uv_at(settings.view.camera.position) * glm::dvec2(settings.cells - 1);
    const TextureFrame& frame = tile.frame();
    return {1.0 / (placement.cell_size(settings.cells) * frame.size), (eye_cell - frame.origin) / frame.size};
}

void set_ground_uniforms(const gl::Program& program, const DrawSettings& settings) {
    set_view_uniforms(program, settings);
    set_surface(program, settings);
    for (const auto& [name, unit] : {std::pair("relief", kReliefUnit),
                                     {"drape", kDrapeUnit},
                                     {"sun_horizon", kSunUnit},
                                     {"sky_horizon", kSkyUnit}}) {
        program.set(name, unit);
    }
}

TileSampler::TileSampler(GLint minification) {
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_MIN_FILTER, minification);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler_.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

TileSampler::InUse::InUse(const TileSampler& sampler) {
    use_sampler(sampler.sampler_.name());
}

TileSampler::InUse::~InUse() {
    use_sampler(0);
    glActiveTexture(GL_TEXTURE0);
}

} // namespace relievo
