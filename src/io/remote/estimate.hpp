#pragma once

#include "core/geometry.hpp"
#include "core/tasks/progress.hpp"
#include "io/remote/catalogue.hpp"

namespace relievo {

/// What opening an area will give and take.
struct PlaceEstimate {
    glm::dvec2 size_m{0.0};
    glm::ivec2 cells{0};
    std::optional<double> pixel_m; ///< Of the imagery, at its finest.
    double bytes = 0;              ///< For a first look.

    /// "16 × 16 km in cells of 13 m".
    [[nodiscard]] std::string resolution() const;
    /// "about 5 MB".
    [[nodiscard]] std::string download() const;
};

/// Both of its estimates throw an Error if the area is past the source's limit.
struct EstimateQuery {
    Bounds area;
    OnlineSource elevation;
    std::optional<int> zoom;
    std::optional<OnlineSource> imagery;
    bool quick = false; ///< See AsyncQuery.

    /// From the sources' rows alone.
    [[nodiscard]] PlaceEstimate at_best() const;
    /// From the zooms that the servers turn out to have there.
    [[nodiscard]] PlaceEstimate run(const Progress& progress) const;

    bool operator==(const EstimateQuery&) const = default;
};

} // namespace relievo
