#pragma once

#include "analysis/route.hpp"
#include "core/strings.hpp"
#include "core/tasks/progress.hpp"
#include "scene/tools/tool_inputs.hpp"
#include "terrain/data/dem_pair.hpp"
#include "terrain/unit_formatter.hpp"

#include <string>
#include <vector>

namespace relievo {

/// The ground along a path, in a GroundMetric's units. Voids, and stretches off the DEM, are gaps: they count
/// towards the map distance alone.
struct Profile {
    struct Sample {
        CellPoint cell;
        double distance;
        double elevation;     ///< NaN in a gap.
        bool joined;          ///< To the one before.
        double after = kVoid; ///< The elevation of the second DEM, if there is one.
    };

    Route route;
    std::vector<Sample> samples; ///< On every point of the path, and at most a cell apart on the DEM.
    HeightRange elevations;      ///< Of both DEMs.
    bool paired = false;         ///< Whether there is a second.
    double surface_distance = 0;
    double gaps = 0;
    double ascent = 0;
    double descent = 0;
    double steepest = 0; ///< Rise over run, up or down.

    [[nodiscard]] double map_distance() const { return samples.back().distance; }
};

inline constexpr std::size_t kMaxProfileSamples = 2'000'000;

/// `path` has two map positions or more. Heights are
/// interpolated between cell centres. Throws an Error past kMaxProfileSamples.
[[nodiscard]] Profile profile_along(const GroundMetric& metric, const MapPoints& path,
                                    const Progress& progress = {});

/// Adds the elevations of the second DEM.
void add_after(Profile& profile, const GroundMetric& metric, const DemPair& pair, const glm::dvec3& shift,
               const Progress& progress = {});

[[nodiscard]] ReportRows report_rows(const Profile& profile, const UnitFormatter& formatter);
/// The length and bearing of the first `max_count` legs.
[[nodiscard]] ReportRows leg_rows(const Route& route, const UnitFormatter& formatter, std::size_t max_count);
[[nodiscard]] std::string to_csv(const Profile& profile, const GroundMetric& metric, Units units);

} // namespace relievo
