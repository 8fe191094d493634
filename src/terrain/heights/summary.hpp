#pragma once

#include "core/geometry.hpp"
#include "terrain/heights/pyramid.hpp"

#include <bitset>
#include <optional>

namespace relievo {

/// A bit for each square of a coarse grid over the terrain, row by row.
constexpr int kCoarseMaskSide = 64;
using CoarseMask = std::bitset<std::size_t{kCoarseMaskSide} * kCoarseMaskSide>;

/// What a coarse level tells about a whole DEM.
struct DemSummary {
    HeightRange usual{0, 1};                       ///< Without the outliers.
    double sea_fraction = 0;                       ///< At or below zero.
    std::optional<double> steep_degrees;           ///< A round slope that few cells pass, if slopes are true.
    Bounds occupied{glm::dvec2(0), glm::dvec2(1)}; ///< Holds every valid cell. In uv.
    /// The slope that a tenth of the sloping ground passes, as the whole DEM shows it at a glance: the rise
    /// in units of height over the length of the longer side.
    double steep_rise = 0;
    CoarseMask interior; ///< The ground that is near neither an edge nor a void.
};

/// `cell` is the ground size of a cell, in the unit of the heights if `true_slopes`.
[[nodiscard]] DemSummary summarize(const Pyramid& pyramid, glm::dvec2 cell, bool true_slopes);

/// The finest level that has at most `max_count` samples and is in memory.
[[nodiscard]] Samples coarse_level(const Pyramid& pyramid, std::size_t max_count);

} // namespace relievo
