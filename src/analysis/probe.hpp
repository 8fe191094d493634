#pragma once

#include "core/strings.hpp"
#include "geo/reprojection.hpp"
#include "scene/coordinates.hpp"
#include "terrain/unit_formatter.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace relievo {

/// What a layer or a second DEM has at a point.
struct LayerReading {
    std::string name;
    double value = kVoid;   ///< NaN if it is no number, or there is none.
    std::string text;       ///< What stands for the value, such as the name of a class, or else its unit.
    bool is_height = false; ///< Whether `value` is a GroundMetric's elevation.
};

/// What there is to know about a point.
struct ProbeResult {
    MapPoint map;
    std::optional<glm::dvec2> longitude_latitude;
    double elevation = 0;             ///< Of the nearest cell. NaN for a void, as is the slope.
    double slope = 0;                 ///< Degrees.
    std::optional<double> aspect;     ///< Degrees clockwise from the grid's north. Level ground has none.
    std::vector<LayerReading> layers; ///< For the caller to add: see read_layers().
};

/// Reads single points of a DEM, and finds typed ones.
class Probe {
public:
    explicit Probe(const Georeference& place);

    /// Slope and aspect are by Horn's method, as in gdaldem. It may read the file, and throw.
    [[nodiscard]] ProbeResult read(const GroundMetric& metric, CellPoint cell) const;

    /// The map coordinates of X and Y, or of a latitude and longitude in any usual form. Throws an Error if
    /// they are not understood, are off the DEM, or could be two places on it.
    [[nodiscard]] MapPoint find(std::string_view typed) const;

private:
    /// Those on the DEM that it could mean.
    [[nodiscard]] CellPoints places_of(const TypedPoint& point) const;

    Georeference place_;
    std::optional<Reprojection> to_globe_;
    std::optional<Reprojection> from_globe_;
};

[[nodiscard]] ReportRows report_rows(const ProbeResult& reading, const Georeference& place,
                                     const UnitFormatter& formatter);

} // namespace relievo
