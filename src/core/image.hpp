#pragma once

#include "core/grid.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <optional>
#include <string_view>

namespace relievo {

/// sRGB-encoded red, green and blue, and straight alpha.
using Rgba = glm::u8vec4;
using Image = Grid<Rgba>;

/// An opaque colour, from red, green and blue of 0 to 1.
[[nodiscard]] inline Rgba to_bytes(const glm::vec3& srgb) {
    return {glm::clamp(srgb, 0.0F, 1.0F) * 255.0F + 0.5F, 255};
}

/// The grey of stored colour values, on their own scale and with no gamma step. Exact if they are equal.
[[nodiscard]] inline float brightness(double red, double green, double blue) {
    return static_cast<float>(((299 * red) + (587 * green) + (114 * blue)) / 1000);
}

/// Averages each 2x2 block in linear light, weighted by alpha. An odd last row or column pairs with itself.
[[nodiscard]] Image downsample(const Image& image);

/// Moves each pixel of `below` towards that of `above`, in linear light, by the latter's alpha times
/// `opacity`. `below` keeps its own alpha.
void mix_in_linear_light(std::span<Rgba> below, std::span<const Rgba> above, float opacity);

/// #RGB, #RRGGBB or #RRGGBBAA, with or without the #.
[[nodiscard]] std::optional<Rgba> hex_colour(std::string_view text);

} // namespace relievo
