#pragma once

#include "layers/ramps.hpp"
#include "terrain/placement.hpp"
#include "terrain/terrain.hpp"

#include <optional>

namespace relievo {

/// From a quantity to a colour: linear from `low` to `middle`, and from there to `high`.
struct ColourScale {
    const ColourTable* table = nullptr;
    double low = 0;
    double middle = 0.5;
    double high = 1;

    [[nodiscard]] Rgba at(double value) const;
};

/// A Look, with all that it leaves automatic decided for one terrain.
struct Style {
    SurfaceMode mode = SurfaceMode::Tint; ///< Texture only if there is one.
    ColourScale scale;
    std::optional<double> contour_interval;
};

[[nodiscard]] Style style_of(const Terrain& terrain, const Look& look);

inline constexpr int kIndexContourEvery = 5;

/// The largest of 1, 2 or 5 times a power of ten that is at most `max_value`.
[[nodiscard]] double round_step(double max_value);

/// The y of the base's underside, if there is a base.
[[nodiscard]] std::optional<double> floor_of(const Placement& placement, const Look& look);

} // namespace relievo
