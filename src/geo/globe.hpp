#pragma once

#include "geo/georeference.hpp"

#include <memory>
#include <span>

namespace relievo {

/// Where a DEM lies, for the sun. In degrees.
struct Site {
    glm::dvec2 longitude_latitude{0.0};
    double convergence = 0; ///< The true azimuth of the grid's north.

    bool operator==(const Site&) const = default;
};

/// The shortest way from one point to another.
struct Leg {
    double length = 0;
    double bearing = 0; ///< At the start, in degrees clockwise from north.
};

/// Ties a grid's cells to the ellipsoid of its planet. Lengths are metres, and a result is NaN where the
/// projection fails. Any thread may use it.
class Globe {
public:
    /// Null for a flat map, or for none.
    [[nodiscard]] static std::shared_ptr<const Globe> of(const Georeference& place);

    /// Empty off the planet.
    [[nodiscard]] std::optional<glm::dvec2> cell_size(glm::dvec2 cell) const;

    /// That of the central cell. Empty on any planet but the Earth.
    [[nodiscard]] const std::optional<Site>& site() const { return site_; }

    // Geodesics, by Karney's "Algorithms for geodesics" as PROJ has them.

    [[nodiscard]] Leg leg(CellPoint from, CellPoint to) const;
    /// The points that cut a leg into `pieces` of equal length, without its ends.
    [[nodiscard]] CellPoints divide(CellPoint from, const Leg& leg, int pieces) const;
    /// Of the polygon with these corners.
    [[nodiscard]] double area(std::span<const CellPoint> corners) const;

private:
    struct Planet;

    /// Longitude and latitude in degrees, on the grid's own datum.
    [[nodiscard]] glm::dvec2 angles_at(glm::dvec2 cell) const;
    /// From the planet's centre.
    [[nodiscard]] glm::dvec3 position(glm::dvec2 cell) const;

    Georeference place_;
    std::shared_ptr<Planet> planet_;
    std::optional<Site> site_;
};

} // namespace relievo
