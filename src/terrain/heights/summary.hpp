#pragma once

#include "core/geometry.hpp"
#include "terrain/heights/pyramid.hpp"

#include <optional>

namespace relievo {

/// What a coarse level tells about a whole DEM.
struct DemSummary {
    HeightRange usual{0, 1};                       ///< Without the outliers.
    double sea_fraction = 0;                       ///< At or below zero.
    std::optional<double> steep_degrees;           ///< A round slope that few cells pass, if slopes are true.
    Bounds occupied{glm::dvec2(0), glm::dvec2(1)}; ///< Holds every valid cell. In uv.
};

/// `cell_m` is given if heights are metres too.
[[nodiscard]] DemSummary summarize(const Pyramid& pyramid, std::optional<glm::dvec2> cell_m);

/// The finest level that has at most `max_count` samples and is in memory.
[[nodiscard]] Samples coarse_level(const Pyramid& pyramid, std::size_t max_count);

} // namespace relievo
