#include "landscape.hpp"

#include "erosion.hpp"
#include "noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sample {
namespace {

constexpr std::uint32_t kSeed = 1;
constexpr float kSimulatedWidth = 1.25F * kTerrainWidth;
constexpr float kSummit = 14.5F;

/// One resolution of the simulation. The coarse ones settle the valleys; the fine ones add the gullies.
struct Level {
    int size;
    int steps;
    float time_step;
    int fill_steps;
};
constexpr std::array<Level, 4> kLevels{{{.size = 161, .steps = 250, .time_step = 0.3F, .fill_steps = 0},
                                        {.size = 321, .steps = 50, .time_step = 0.04F, .fill_steps = 6},
                                        {.size = 641, .steps = 24, .time_step = 0.025F, .fill_steps = 6},
                                        {.size = 1281, .steps = 8, .time_step = 0.015F, .fill_steps = 4}}};

/// A bell of height 1.
float bell(glm::vec2 point, glm::vec2 centre, glm::vec2 radii) {
    const glm::vec2 offset = (point - centre) / radii;
    return std::exp(-glm::dot(offset, offset));
}

/// 1 on the axis of the main valley, falling to 0 beside it and at its head in the north.
float main_valley(glm::vec2 point) {
    const float axis = 2 + (11 * std::sin((point.y - 14) / 13));
    const float across = (point.x - axis) / (9 + (point.y / 10));
    return std::exp(-across * across) * glm::smoothstep(-22.0F, 4.0F, point.y);
}

/// The composition: a main peak at the back, a shoulder on either side, and foothills in front.
float uplift_at(glm::vec2 point) {
    point += 10.0F * warp_noise(point / 22.0F, kSeed, 3);
    const float ranges = (1.7F * bell(point, {-10, -25}, {21, 17})) +
                         (1.1F * bell(point, {30, -12}, {15, 20})) +
                         (0.75F * bell(point, {-31, 6}, {15, 18}));
    const float backdrop = 1.8F * bell(point, {10, -45}, {70, 25});
    const float foothills = 0.9F + (0.8F * fractal_noise(point / 15.0F, kSeed + 1, 2));
    return (foothills + backdrop + (5 * ranges)) * (1 - (0.85F * main_valley(point)));
}

/// Hard rock stands in cliffs, and soft rock slides to gentler slopes.
float max_slope_at(glm::vec2 point) {
    const float hardness = glm::mix(0.3F, 0.62F, glm::smoothstep(0.0F, 5.0F, uplift_at(point)));
    return hardness * (1 + (0.7F * fractal_noise(point / 7.0F, kSeed + 2, 4, 0.6F)));
}

/// Resamples through a small warp, which bends the coarser grid's straight channels, and roughens the
/// slopes to give new gullies somewhere to start.
Field refine(const Field& coarse, int size) {
    const float cell = coarse.spacing();
    return {size, coarse.width(), [&](glm::vec2 point) {
                const glm::vec2 source = point + 2 * cell * warp_noise(point / (6 * cell), kSeed + size, 2);
                const float slope = glm::length(coarse.gradient(source));
                return coarse(source) +
                       (1.2F * cell * slope * fractal_noise(point / (3 * cell), kSeed + 3, 2));
            }};
}

/// Breaks the plane faces that landslides leave on high ground into ribs and crags.
void raise_crags(Field& height) {
    for (int node = 0; node < height.count(); ++node) {
        const glm::vec2 point = height.position(node);
        const float ribs = 0.15F - std::abs(fractal_noise(point / 3.0F, kSeed + 5, 5));
        height[node] += 0.6F * ribs * glm::smoothstep(1.5F, 9.0F, height[node]);
    }
}

/// Scoops out the lake's basin, as a glacier would, and scales the relief to the summit's height.
void sink_lake(Field& height) {
    float highest = 0;
    for (int node = 0; node < height.count(); ++node) {
        const glm::vec2 point = height.position(node);
        height[node] -= 0.15F + (1.3F * bell(point, {8, 22}, {22, 15}));
        highest = std::max(highest, height[node]);
    }
    for (int node = 0; node < height.count(); ++node) {
        height[node] *= kSummit / highest;
    }
}

} // namespace

Field build_landscape() {
    // The border is base level. Holding it up in the north sends the big rivers south.
    Field height(kLevels.front().size, kSimulatedWidth, [](glm::vec2 point) {
        const float rim = 2 * (1 - glm::smoothstep(-50.0F, 62.0F, point.y));
        const float hills = 0.8F + fractal_noise(point / 12.0F, kSeed + 4, 4);
        return rim + ((1 - main_valley(point)) * hills) + uplift_at(point);
    });
    std::uint32_t seed = kSeed;
    for (const Level& level : kLevels) {
        if (level.size != height.size()) {
            height = refine(height, level.size);
        }
        const Field uplift(level.size, kSimulatedWidth, uplift_at);
        const Field max_slope(level.size, kSimulatedWidth, max_slope_at);
        for (int step = 0; step < level.steps; ++step) {
            incise(height, uplift, max_slope, level.time_step, ++seed);
        }
        fill_valleys(height, level.fill_steps);
    }
    sink_lake(height);
    raise_crags(height);
    weather(height, height.count() / 2, kSeed);
    return height;
}

} // namespace sample
