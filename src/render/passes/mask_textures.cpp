#include "render/passes/mask_textures.hpp"

#include "gl/context.hpp"
#include "gl/upload.hpp"
#include "layers/bounce_light.hpp"
#include "terrain/cut.hpp"
#include "terrain/lod/texture_tiles.hpp"

namespace relievo {
namespace {

constexpr int kHighlightUnit = 5;
constexpr int kWetUnit = 6;
constexpr int kCutUnit = 7;
constexpr int kBounceUnit = 8;

/// Of a texture whose outer edges lie on `uv`.
glm::vec4 frame_of(const Bounds& uv, const DrawSettings& settings) {
    const Placement& placement = settings.placement;
    return {1.0 / (placement.extent * uv.size()),
            (placement.uv_at(settings.view.camera.position) - uv.low) / uv.size()};
}

glm::vec4 frame_of(const CellMask& mask, const DrawSettings& settings) {
    const glm::dvec2 samples_per_uv = glm::dvec2(mask.cells - 1) / static_cast<double>(1 << mask.level);
    const glm::dvec2 size(mask.rect.size());
    const glm::dvec2 eye = settings.placement.uv_at(settings.view.camera.position) * samples_per_uv;
    return {samples_per_uv / settings.placement.extent / size,
            (eye - glm::dvec2(mask.rect.begin) + 0.5) / size};
}

} // namespace

void MaskTextures::Slot::follow(const std::shared_ptr<const CellMask>& wanted, bool mipmaps) {
    if (mask == wanted) {
        return;
    }
    mask = nullptr; // Until the upload has succeeded.
    texture = {};
    if (!wanted) {
        return;
    }
    const int longest = gl::integer(GL_MAX_TEXTURE_SIZE);
    Grid<std::uint8_t> smaller;
    const Grid<std::uint8_t>* marks = &wanted->marks;
    for (; std::max(marks->columns(), marks->rows()) > longest; marks = &smaller) {
        smaller = box_halved<int>(marks->crop(full_rect(2 * divide_up(marks->size(), 2))));
    }
    gl::upload_smooth(texture, *marks, GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_CLAMP_TO_BORDER);
    if (mipmaps) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2); // Coarser ones would lose thin ridges.
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    gl::check_errors();
    mask = wanted;
}

void MaskTextures::follow(const DrawSettings& settings) {
    highlight_.follow(settings.annotations.highlight, true);
    wet_.follow(settings.annotations.wet, false);
    if (const auto& cut = settings.placement.cut; cut && cut != cut_) {
        gl::upload_smooth(cut_field_, cut->field(), GL_R8, GL_RED, GL_UNSIGNED_BYTE);
    }
    cut_ = settings.placement.cut;
    if (settings.bounce && settings.bounce != bounce_) {
        gl::upload_smooth(bounce_light_, settings.bounce->radiance, GL_RGB32F, GL_RGB, GL_FLOAT);
    }
    bounce_ = settings.bounce;
}

void MaskTextures::bind() const {
    for (const auto& [unit, texture] : {std::pair(kHighlightUnit, &highlight_.texture),
                                        {kWetUnit, &wet_.texture},
                                        {kCutUnit, &cut_field_},
                                        {kBounceUnit, &bounce_light_}}) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture->name());
    }
    glActiveTexture(GL_TEXTURE0);
}

void MaskTextures::set_uniforms(const gl::Program& program, const DrawSettings& settings) {
    if (const auto& mask = settings.annotations.highlight) {
        program.set("highlight", kHighlightUnit);
        program.set("observers", static_cast<float>(settings.annotations.observers));
        program.set("highlight_frame", frame_of(*mask, settings));
    }
    if (const auto& cut = settings.placement.cut) {
        program.set("cut_field", kCutUnit);
        program.set("cut_frame", frame_of(cut->field_bounds(), settings));
    }
    if (settings.bounce) {
        program.set("bounce", kBounceUnit);
        program.set("bounce_frame", frame_of(settings.bounce->uv_bounds, settings));
    }
    if (const auto& mask = settings.annotations.wet) {
        program.set("wet_mask", kWetUnit);
        program.set("wet_mask_frame", frame_of(*mask, settings));
    }
}

} // namespace relievo
