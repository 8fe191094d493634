#include "core/image.hpp"

#include "core/strings.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace relievo {
namespace {

/// Between sRGB bytes and linear light in 14 bits, enough for every byte to survive the round trip.
struct SrgbTables {
    static constexpr int kLinearMax = (1 << 14) - 1;
    std::array<std::uint16_t, 256> to_linear{};
    std::array<std::uint8_t, kLinearMax + 1> to_srgb{};

    SrgbTables() {
        for (int i = 0; i < 256; ++i) {
            const double linear = glm::convertSRGBToLinear(glm::dvec3(i / 255.0)).r;
            to_linear[i] = static_cast<std::uint16_t>(std::lround(linear * kLinearMax));
        }
        for (int i = 0; i <= kLinearMax; ++i) {
            const double encoded = glm::convertLinearToSRGB(glm::dvec3(i) / double{kLinearMax}, 2.4).r;
            to_srgb[i] = static_cast<std::uint8_t>(std::lround(encoded * 255));
        }
    }
};

const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

Rgba average(const std::array<Rgba, 4>& block, const SrgbTables& tables) {
    glm::uvec3 light(0);
    unsigned coverage = 0;
    for (const Rgba& pixel : block) {
        light += glm::uvec3(tables.to_linear[pixel.r], tables.to_linear[pixel.g], tables.to_linear[pixel.b]) *
                 unsigned{pixel.a};
        coverage += pixel.a;
    }
    // Most blocks are opaque, and dividing by a constant is several times faster.
    constexpr unsigned kOpaque = 4 * 255;
    light += coverage / 2;
    light = coverage == kOpaque ? light / kOpaque : light / std::max(coverage, 1U);
    return {tables.to_srgb[light.r], tables.to_srgb[light.g], tables.to_srgb[light.b], (coverage + 2) / 4};
}

} // namespace

Image downsample(const Image& image) {
    const SrgbTables& tables = srgb_tables();
    Image half(divide_up(image.size(), 2));
    for (int y = 0; y < half.rows(); ++y) {
        const auto upper = image.row(2 * y);
        const auto lower = image.row(std::min((2 * y) + 1, image.rows() - 1));
        for (int x = 0; x < half.columns(); ++x) {
            const int left = 2 * x;
            const int right = std::min(left + 1, image.columns() - 1);
            half(x, y) = average({upper[left], upper[right], lower[left], lower[right]}, tables);
        }
    }
    return half;
}

void mix_in_linear_light(std::span<Rgba> below, std::span<const Rgba> above, float opacity) {
    constexpr int kOne = 1 << 16;
    const SrgbTables& tables = srgb_tables();
    const float per_alpha = opacity * kOne / 255;
    for (std::size_t i = 0; i < below.size(); ++i) {
        const auto weight = static_cast<int>(static_cast<float>(above[i].a) * per_alpha);
        for (int channel = 0; channel < 3; ++channel) {
            const int sum = (tables.to_linear[below[i][channel]] * (kOne - weight)) +
                            (tables.to_linear[above[i][channel]] * weight);
            below[i][channel] = tables.to_srgb[(sum + (kOne / 2)) / kOne];
        }
    }
}

std::optional<Rgba> hex_colour(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    if ((text.size() != 3 && text.size() != 6 && text.size() != 8) || !number_in<unsigned>(text, 16)) {
        return std::nullopt;
    }
    const std::size_t digits = text.size() == 3 ? 1 : 2;
    Rgba colour(255);
    for (int i = 0; i * digits < text.size(); ++i) {
        colour[i] = static_cast<std::uint8_t>(
            number_in<unsigned>(text.substr(i * digits, digits), 16).value_or(0) * (digits == 1 ? 17 : 1));
    }
    return colour;
}

} // namespace relievo
