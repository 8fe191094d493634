#include "render/patch_renderer.hpp"

#include "render/daylight.hpp"
#include "terrain/fixed_grid.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <optional>

namespace relievo {
namespace {

constexpr int kReliefUnit = 0;
constexpr int kDrapeUnit = 1;

std::vector<std::uint16_t> batch_indices() {
    static_assert(PatchBatch::kMostPatches * kPatchVertices <= 1 << 16);
    const std::vector<std::uint32_t> patch = grid_indices(kPatchRanks);
    std::vector<std::uint16_t> indices;
    for (int i = 0; i < PatchBatch::kMostPatches; ++i) {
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

/// Binds a tile, and returns the scale and bias from a horizontal offset from the eye to its coordinates.
glm::vec4 bind(const TileTexture& tile, int unit, const DrawSettings& settings) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, tile.name());
    const Placement& placement = settings.placement;
    const glm::dvec2 eye_cell = placement.share_at(settings.camera.position) * glm::dvec2(settings.cells - 1);
    const TextureFrame& frame = tile.frame();
    return {1.0 / (placement.cell_size(settings.cells) * frame.size), (eye_cell - frame.origin) / frame.size};
}

glm::vec4 relief_decoding(const ReliefTile::Decoding& tile, const DrawSettings& settings) {
    const Placement& placement = settings.placement;
    const double per_height = placement.range.span() > 0 ? 1 / placement.range.span() : 0;
    return {tile.slope_scale * placement.scale / placement.cell_size(settings.cells),
            tile.height_scale * per_height, (tile.height_middle - placement.range.low) * per_height};
}

} // namespace

Defines TerrainVariant::defines() const {
    Defines result{fmt::format("PATCH_RANKS {}", kPatchRanks)};
    for (const auto& [on, name] : {std::pair(drape, "DRAPE"),
                                   {tint, "TINT"},
                                   {voids, "VOIDS"},
                                   {fine, "FINE"},
                                   {matte, "MATTE"},
                                   {wireframe, "WIREFRAME"},
                                   {levels, "LEVELS"}}) {
        if (on) {
            result.emplace_back(name);
        }
    }
    return result;
}

PatchRenderer::PatchRenderer() {
    glBindVertexArray(layout_.name());
    const std::vector<std::uint16_t> indices = batch_indices();
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()),
                 indices.data(), GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(PatchVertex), nullptr);

    configure(fast_sampler_, GL_LINEAR_MIPMAP_NEAREST);
    configure(fine_sampler_, GL_LINEAR_MIPMAP_LINEAR);
    // Reversed floating-point depth is evenly precise at every distance, unless GL first maps it to -1..1.
    // Without the extension the same matrices work, as precisely as a 23-bit buffer.
    if (GLAD_GL_ARB_clip_control != 0) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
}

void PatchRenderer::upload(std::span<const PatchVertex> vertices) {
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
                 GL_STREAM_DRAW);
}

const gl::Program& PatchRenderer::use_program(const TerrainVariant& variant, const DrawSettings& settings) {
    if (!programs_.contains(variant)) {
        programs_.emplace(variant, make_program("terrain", variant.defines()));
    }
    const gl::Program& program = programs_.at(variant);
    const Camera& camera = settings.camera;
    program.use();
    program.set("to_clip", settings.to_clip);
    program.set("eye", camera.orthographic() ? glm::vec4(-camera.forward(), 0) : glm::vec4(0, 0, 0, -1));
    set_daylight(program, settings.look);
    program.set("metallic", static_cast<float>(settings.look.metallic));
    program.set("smoothness", static_cast<float>(settings.look.smoothness));
    program.set("drape_opacity", static_cast<float>(settings.look.texture_opacity));
    program.set("relief", kReliefUnit);
    program.set("drape", kDrapeUnit);
    return program;
}

void PatchRenderer::draw(std::span<const PatchBatch> batches, const Surface& surface,
                         const DrawSettings& settings) {
    // Back faces are drawn: from beside the terrain, its underside would otherwise be a hole.
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glBindVertexArray(layout_.name());
    const gl::Sampler& sampler = settings.fine_filtering ? fine_sampler_ : fast_sampler_;
    glBindSampler(kReliefUnit, sampler.name());
    glBindSampler(kDrapeUnit, sampler.name());

    std::optional<TerrainVariant> current;
    const gl::Program* program = nullptr;
    for (const PatchBatch& batch : batches) {
        const ReliefTexture& relief = surface.relief(batch.relief);
        const DrapeTexture* drape = surface.drape(batch.drape);
        const TerrainVariant variant{.drape = drape != nullptr,
                                     .tint = drape == nullptr || !drape->opaque ||
                                             settings.look.texture_opacity < 1,
                                     .voids = relief.decoding.has_voids,
                                     .fine = settings.fine_filtering,
                                     .matte = settings.look.metallic == 0 && settings.look.smoothness == 0,
                                     .wireframe = settings.look.wireframe,
                                     .levels = settings.look.colour_levels};
        if (variant != current) {
            current = variant;
            program = &use_program(variant, settings);
        }
        program->set("relief_frame", bind(relief, kReliefUnit, settings));
        program->set("relief_decoding", relief_decoding(relief.decoding, settings));
        if (drape != nullptr) {
            program->set("drape_frame", bind(*drape, kDrapeUnit, settings));
        }
        glDrawElementsBaseVertex(GL_TRIANGLES, batch.count * kPatchTriangles * 3, GL_UNSIGNED_SHORT, nullptr,
                                 batch.first * kPatchVertices);
    }
    glBindSampler(kReliefUnit, 0);
    glBindSampler(kDrapeUnit, 0);
}

} // namespace relievo
