#include "noise.hpp"

#include <initializer_list>

namespace sample {
namespace {

float gradient_noise(glm::vec2 point, std::uint32_t seed) {
    const glm::ivec2 origin(glm::floor(point));
    const glm::vec2 t = glm::fract(point);
    const glm::vec2 fade = t * t * t * (t * (t * 6.0F - 15.0F) + 10.0F);
    const auto ramp = [&](int x, int y) {
        const glm::ivec2 corner = origin + glm::ivec2(x, y);
        const glm::vec2 gradient(random_unit(corner, seed), random_unit(corner, ~seed));
        return glm::dot(gradient * 2.0F - 1.0F, t - glm::vec2(x, y));
    };
    return glm::mix(glm::mix(ramp(0, 0), ramp(1, 0), fade.x), glm::mix(ramp(0, 1), ramp(1, 1), fade.x),
                    fade.y);
}

} // namespace

float random_unit(glm::ivec2 cell, std::uint32_t seed) {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B9; // 2^32 / phi
    std::uint32_t bits = 0;
    for (const std::uint32_t word :
         {seed, static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y), seed}) {
        bits = (bits ^ (bits >> 15U) ^ word) * kGoldenRatio;
    }
    return static_cast<float>(bits >> 8U) * 0x1p-24F;
}

float fractal_noise(glm::vec2 point, std::uint32_t seed, int octaves, float roughness) {
    // Doubles the frequency and turns by 37 degrees, so that no octave lines up with another or the grid.
    const glm::mat2 next_octave(1.6F, 1.2F, -1.2F, 1.6F);
    float sum = 0;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        point = next_octave * point + 0.37F;
        sum += amplitude * gradient_noise(point / 2.0F, seed);
        amplitude *= roughness;
    }
    return sum;
}

glm::vec2 warp_noise(glm::vec2 point, std::uint32_t seed, int octaves) {
    return {fractal_noise(point, seed, octaves), fractal_noise(point, seed + 1000, octaves)};
}

} // namespace sample
