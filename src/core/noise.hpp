#pragma once

#include <glm/glm.hpp>

namespace relievo {

// Smooth noise with a mean of 0 and features a unit across. It is the same on every machine.

/// Value noise, from -1 to 1. Each component of `point` must fit an int.
[[nodiscard]] float solid_noise(const glm::dvec3& point);

/// Gradient noise, from about -0.7 to 0.7, that repeats after `period` units. That is a power of two. Perlin,
/// "Improving Noise".
[[nodiscard]] float tiling_noise(glm::vec2 point, int period);

} // namespace relievo
