#include "analysis/sky.hpp"

#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

/// The fraction of a step for which something that changes evenly from `before` to `after` is above zero.
float fraction_above(float before, float after) {
    return (std::max(before, 0.0F) + std::max(after, 0.0F)) / (std::abs(before) + std::abs(after) + 1e-20F);
}

} // namespace

Grid<float> sky_view(const Horizons& horizons, float vertical_scale) {
    Grid<float> open(horizons.size(), 100);
    for (int i = 0; i < kSkyDirections; ++i) {
        const Grid<float> rises = horizons.towards(sky_direction(i));
        std::ranges::transform(
            open.cells(), rises.cells(), open.cells().begin(), [=](float percent, float rise) {
                const float tangent = rise * vertical_scale;
                return percent - (tangent / std::sqrt(1 + (tangent * tangent)) * (100.0F / kSkyDirections));
            });
    }
    return open;
}

Grid<float> sun_hours(const Horizons& horizons, const RealSun& sun, float vertical_scale) {
    constexpr double kStepsAnHour = 3;
    const Daytime day = sun.daytime();
    const double length = (day.set - day.rise) / std::chrono::hours(1);
    const int steps = std::max(1, static_cast<int>(std::ceil(length * kStepsAnHour)));
    const auto step_hours = static_cast<float>(length / steps);
    Grid<float> hours(horizons.size(), 0);
    Grid<float> before;
    for (int i = 0; i <= steps; ++i) {
        const auto [azimuth, altitude] = sun.on_grid(day.rise + ((day.set - day.rise) * i / steps));
        // By how much the sine of the sun's altitude exceeds that of the horizon's.
        Grid<float> clearances = horizons.towards(horizontal(direction(azimuth, 0)));
        for (const auto sine = static_cast<float>(std::sin(glm::radians(altitude)));
             float& rise : clearances.cells()) {
            const float tangent = rise * vertical_scale;
            rise = sine - (tangent / std::sqrt(1 + (tangent * tangent)));
        }
        for (std::size_t j = 0; j < before.cells().size(); ++j) {
            hours.cells()[j] += step_hours * fraction_above(before.cells()[j], clearances.cells()[j]);
        }
        before = std::move(clearances);
    }
    return hours;
}

} // namespace relievo
