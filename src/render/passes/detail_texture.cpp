#include "render/passes/detail_texture.hpp"

#include "core/image.hpp"
#include "core/noise.hpp"
#include "core/tasks/parallel.hpp"
#include "gl/context.hpp"

namespace relievo {
namespace {

constexpr int kDetailUnit = 4;
constexpr int kNoiseSide = 512;
constexpr int kLongestWave = 32; ///< In texels.

/// Four octaves, each a little gentler than the last. The creases of their absolute values read as stones and
/// cracks.
Image noise_texels() {
    auto heights = Grid<glm::vec2>::unfilled(glm::ivec2(kNoiseSide)); // With the mottling.
    parallel_for(kNoiseSide, [&](int y) {
        for (int x = 0; x < kNoiseSide; ++x) {
            glm::vec2 sum(0);
            for (int wave = kLongestWave; wave >= 4; wave /= 2) {
                const float noise =
                    tiling_noise(glm::vec2(x + wave + 1, y + (5 * wave / 3)) / static_cast<float>(wave),
                                 kNoiseSide / wave);
                const float weight = 1.5F * std::sqrt(static_cast<float>(wave) / kLongestWave);
                sum +=
                    weight * glm::vec2(std::abs(noise) * static_cast<float>(wave), noise + std::abs(noise));
            }
            heights(x, y) = sum;
        }
    });
    glm::dvec2 total(0);
    std::ranges::for_each(heights.cells(), [&](glm::vec2 each) { total += each; });
    const auto mean = static_cast<float>(total.y / (kNoiseSide * kNoiseSide));

    auto texels = Image::unfilled(heights.size());
    const auto at = [&](int x, int y) { return heights(x & (kNoiseSide - 1), y & (kNoiseSide - 1)); };
    for (int y = 0; y < kNoiseSide; ++y) {
        for (int x = 0; x < kNoiseSide; ++x) {
            const glm::vec3 noise(at(x + 1, y).x - at(x - 1, y).x, at(x, y + 1).x - at(x, y - 1).x,
                                  at(x, y).y - mean);
            texels(x, y) = Rgba(glm::clamp(noise * glm::vec3(14, 14, 55) + 128.5F, 0.0F, 255.0F), 255);
        }
    }
    return texels;
}

} // namespace

DetailTexture::DetailTexture() {
    glActiveTexture(GL_TEXTURE0 + kDetailUnit);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kNoiseSide, kNoiseSide, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 noise_texels().cells().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    gl::check_errors();
}

void DetailTexture::bind(const gl::Program& program, const DrawSettings& settings) const {
    constexpr double kScaleRatio = 5.3;
    constexpr double kGoldenAngle = 2.39996;
    glActiveTexture(GL_TEXTURE0 + kDetailUnit);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    settings.fine_filtering ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    program.set("detail_noise", kDetailUnit);

    // The eye's own coordinates are worked out in doubles and wrapped, so the pattern stays on the ground.
    const glm::dvec3& eye = settings.view.camera.position;
    const double cell = settings.cell_side();
    glm::dmat4 u;
    glm::dmat4 v;
    glm::dvec4 turns;
    for (int i = 0; i < 4; ++i) {
        turns[i] = 0.4 + (i * kGoldenAngle);
        const double frequency = std::pow(kScaleRatio, i) * kLongestWave / kNoiseSide / (1.8 * cell);
        const glm::dvec3 along = glm::dvec3(std::cos(turns[i]), 0.5, std::sin(turns[i])) * frequency;
        const glm::dvec3 across = glm::dvec3(-std::sin(turns[i]), 0.4, std::cos(turns[i])) * frequency;
        u[i] = {along, glm::fract(glm::dot(along, eye))};
        v[i] = {across, glm::fract(glm::dot(across, eye))};
    }
    program.set("detail_u", glm::mat4(glm::transpose(u)));
    program.set("detail_v", glm::mat4(glm::transpose(v)));
    program.set("detail_cosines", glm::vec4(glm::cos(turns)));
    program.set("detail_sines", glm::vec4(glm::sin(turns)));
    program.set("detail_fade", glm::vec3(settings.cell_px(1), kFirstCellPx, 4 * kFirstCellPx));
}

} // namespace relievo
