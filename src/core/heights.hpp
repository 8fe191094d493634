#pragma once

#include "core/grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

namespace relievo {

/// A cell with no height.
inline constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();

[[nodiscard]] inline bool is_void(float height) {
    return std::isnan(height);
}

/// A value too large for a float becomes the largest.
[[nodiscard]] inline float clamp_to_float(double value) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

/// The larger of the two, ignoring a void `value`. Compiles to one instruction.
[[nodiscard]] inline float valid_max(float so_far, float value) {
    return value > so_far ? value : so_far;
}

[[nodiscard]] inline float valid_min(float so_far, float value) {
    return value < so_far ? value : so_far;
}

/// The span of some heights; empty until one is included.
struct HeightRange {
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();

    [[nodiscard]] bool empty() const { return low > high; }
    [[nodiscard]] double span() const { return static_cast<double>(high) - low; }

    void include(float height) {
        low = valid_min(low, height);
        high = valid_max(high, height);
    }
    void include(const HeightRange& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    bool operator==(const HeightRange&) const = default;
};

[[nodiscard]] HeightRange range_of(std::span<const float> heights);
/// The value that `fraction` of the others are below. Reorders them. There is at least one, and none is void.
[[nodiscard]] float percentile(std::span<float> values, double fraction);
[[nodiscard]] std::size_t count_voids(std::span<const float> heights);

/// Bilinear between the valid cells around `at`, and void where the nearest is. It lies within the grid,
/// which has 2 x 2 cells or more.
[[nodiscard]] double interpolated_height(const Grid<float>& heights, glm::dvec2 at);

/// The heights at the corners of a quad, which splits along its north-west to south-east diagonal.
struct Quad {
    float north_west;
    float north_east;
    float south_west;
    float south_east;

    /// The one south-east of `corner`.
    [[nodiscard]] static Quad in(const Grid<float>& heights, glm::ivec2 corner) {
        return {heights[corner], heights(corner.x + 1, corner.y), heights(corner.x, corner.y + 1),
                heights[corner + 1]};
    }

    /// How far the fourth corner lies from the plane of the other three.
    [[nodiscard]] float twist() const {
        return std::abs((north_west - north_east) + (south_east - south_west));
    }

    /// The height on the two triangles, at fractions `east` and `south` of the quad. Exact at the corners.
    template <class Real>
    [[nodiscard]] Real at(Real east, Real south) const {
        const Real diagonal = std::min(east, south);
        return (north_west * (1 - std::max(east, south))) + (south_east * diagonal) +
               (north_east * (east - diagonal)) + (south_west * (south - diagonal));
    }
};

/// A weighted mean that leaves voids out, and is void if they outweigh the rest.
class ValidMean {
public:
    void add(float height, float weight) {
        total_weight_ += weight;
        if (!is_void(height)) {
            sum_ += static_cast<double>(height) * weight;
            valid_weight_ += weight;
        }
    }
    [[nodiscard]] float value() const {
        return 2 * valid_weight_ >= total_weight_ ? static_cast<float>(sum_ / valid_weight_) : kVoid;
    }

private:
    double sum_ = 0;
    double valid_weight_ = 0;
    double total_weight_ = 0;
};

} // namespace relievo
