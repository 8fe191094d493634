#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace sample {

/// A repeatable random number in [0, 1). The distributions of <random> differ between standard libraries.
float random_unit(glm::ivec2 cell, std::uint32_t seed);

/// Fractal gradient noise, mostly within +-0.5, whose largest features are about one unit across.
/// `roughness` is the amplitude of each octave relative to the one before.
float fractal_noise(glm::vec2 point, std::uint32_t seed, int octaves, float roughness = 0.5F);

/// Two independent noises, for displacing positions.
glm::vec2 warp_noise(glm::vec2 point, std::uint32_t seed, int octaves);

} // namespace sample
