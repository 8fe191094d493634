#include "core/heights.hpp"

#include <array>

namespace relievo {

HeightRange range_of(std::span<const float> heights) {
    // Separate lanes, because the compiler may not reorder comparisons that involve NaN.
    constexpr std::size_t kLanes = 16;
    std::array<float, kLanes> lows{};
    std::array<float, kLanes> highs{};
    lows.fill(HeightRange().low);
    highs.fill(HeightRange().high);
    for (; heights.size() >= kLanes; heights = heights.subspan(kLanes)) {
#pragma GCC unroll 1 // Unrolled first, it would not be vectorised.
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            lows[lane] = valid_min(lows[lane], heights[lane]);
            highs[lane] = valid_max(highs[lane], heights[lane]);
        }
    }
    HeightRange range{std::ranges::min(lows), std::ranges::max(highs)};
    for (const float height : heights) {
        range.include(height);
    }
    return range;
}

float percentile(std::span<float> values, double fraction) {
    const auto nth = values.begin() + std::lround(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

std::size_t count_voids(std::span<const float> heights) {
    std::size_t voids = 0;
    for (const float height : heights) {
        voids += is_void(height) ? 1 : 0;
    }
    return voids;
}

double interpolated_height(const Grid<float>& heights, glm::dvec2 at) {
    const glm::ivec2 corner = glm::min(glm::ivec2(at), heights.size() - 2);
    double sum = 0;
    double weights = 0;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const glm::dvec2 nearness = 1.0 - glm::abs(at - glm::dvec2(corner + step));
        if (const float height = heights[corner + step]; !is_void(height)) {
            sum += height * nearness.x * nearness.y;
            weights += nearness.x * nearness.y;
        }
    }
    return is_void(heights[glm::ivec2(at + 0.5)]) ? kVoid : sum / weights;
}

} // namespace relievo
