#pragma once

#include "core/geometry.hpp"
#include "io/remote/catalogue.hpp"

namespace relievo {

/// What opening an area will give and take, judged from the sources' rows alone.
struct PlaceEstimate {
    glm::dvec2 size_m{0.0};
    glm::ivec2 cells{0};
    double cell_m = 0;
    std::optional<double> pixel_m; ///< Of the imagery, at its finest.
    double bytes = 0;              ///< For a first look.

    /// Throws an Error if the area is past the source's limit.
    PlaceEstimate(const Bounds& area, const OnlineSource& elevation, std::optional<int> zoom,
                  const std::optional<OnlineSource>& imagery);

    /// "16.0 × 16.0 km in cells of 13 m".
    [[nodiscard]] std::string resolution() const;
    /// "about 5 MB".
    [[nodiscard]] std::string download() const;
};

} // namespace relievo
