#include "analysis/profile.hpp"

#include "core/strings.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <span>

namespace relievo {
namespace {

/// Positions after `from`, up to and including `to`. Off the DEM there is only one at each end of a gap.
void add_steps(CellPoints& cells, glm::dvec2 from, glm::dvec2 to, const Bounds& footprint) {
    if (const auto span = footprint.clip(from, to); span && from != to) {
        const glm::dvec2 enter = glm::clamp(glm::mix(from, to, span->enter), footprint.low, footprint.high);
        const glm::dvec2 leave =
            span->leave < 1 ? glm::clamp(glm::mix(from, to, span->leave), footprint.low, footprint.high) : to;
        const int steps = std::max(1, static_cast<int>(std::ceil(glm::distance(enter, leave) - 1e-6)));
        for (int i = span->enter > 0 ? 0 : 1; i < steps; ++i) {
            cells.emplace_back(enter + (leave - enter) * static_cast<double>(i) / static_cast<double>(steps));
        }
        cells.emplace_back(leave);
    }
    if (cells.back() != to) {
        cells.emplace_back(to);
    }
}

/// With no elevations yet.
std::vector<Profile::Sample> samples_along(const Route& route, const Bounds& footprint) {
    std::vector<Profile::Sample> samples;
    for (const Route::Waypoint& to : route.waypoints) {
        if (!to.joined) {
            samples.push_back({.cell = to.cell, .distance = to.distance, .joined = false});
            continue;
        }
        const Profile::Sample from = samples.back();
        CellPoints cells{from.cell};
        add_steps(cells, from.cell, to.cell, footprint);
        for (const CellPoint cell : std::span(cells).subspan(1)) {
            samples.push_back(
                {.cell = cell,
                 .distance = std::lerp(from.distance, to.distance,
                                       distance(from.cell, cell) / distance(from.cell, to.cell)),
                 .joined = true});
        }
        if (samples.size() > kMaxProfileSamples) {
            throw Error(tr("The path crosses more than {} cells.", with_thousands(kMaxProfileSamples)));
        }
    }
    return samples;
}

/// Reads the cells in blocks, as the path comes to them.
class Walker {
public:
    explicit Walker(const Dem& dem) : dem_(&dem) {}

    double height_at(CellPoint cell) {
        constexpr int kBlockSide = 64;
        if (!dem_->georeference.footprint().contains(cell)) {
            return kVoid;
        }
        cell = CellPoint(glm::clamp(cell, glm::dvec2(0), glm::dvec2(dem_->size - 1)));
        const glm::ivec2 origin = glm::min(glm::ivec2(cell), dem_->size - 2) / kBlockSide * kBlockSide;
        if (block_.empty() || origin != origin_) {
            origin_ = origin;
            block_ = dem_->read(0, CellRect{origin, origin + kBlockSide + 1}.clipped(full_rect(dem_->size)));
        }
        return interpolated_height(block_, cell - glm::dvec2(origin));
    }

private:
    const Dem* dem_;
    glm::ivec2 origin_{0};
    Grid<float> block_;
};

} // namespace

Profile profile_along(const GroundMetric& metric, const MapPoints& path, const Progress& progress) {
    Profile profile{.route = route_along(metric, path, progress)};
    profile.samples = samples_along(profile.route, metric.dem().georeference.footprint());
    Walker walker(metric.dem());
    double before = kVoid;
    double travelled = 0;
    for (std::size_t i = 0; i < profile.samples.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(profile.samples.size()));
        Profile::Sample& sample = profile.samples[i];
        const double height = walker.height_at(sample.cell);
        const double run = sample.distance - std::exchange(travelled, sample.distance);
        const double change = height - std::exchange(before, height);
        if (std::isnan(change)) {
            profile.gaps += run;
        } else if (run > 0) {
            profile.surface_distance += std::hypot(run, change * metric.rise());
            (change > 0 ? profile.ascent : profile.descent) += metric.elevation(std::abs(change));
            profile.steepest = std::max(profile.steepest, std::abs(change) * metric.rise() / run);
        }
        sample.elevation = metric.elevation(height);
        profile.elevations.include(static_cast<float>(metric.elevation(height)));
    }
    return profile;
}

void add_after(Profile& profile, const GroundMetric& metric, const DemPair& pair, const glm::dvec3& shift,
               const Progress& progress) {
    profile.paired = true;
    for (Profile::Sample& sample : profile.samples) {
        progress.throw_if_cancelled();
        sample.after = metric.elevation(pair.after_at(sample.cell, shift));
        profile.elevations.include(static_cast<float>(sample.after));
    }
}

ReportRows report_rows(const Profile& profile, const UnitFormatter& formatter) {
    ReportRows rows{{tr("Map distance"), formatter.length(profile.map_distance())},
                    {tr("Surface distance"), formatter.length(profile.surface_distance)},
                    {tr("Ascent"), formatter.elevation(profile.ascent)},
                    {tr("Descent"), formatter.elevation(profile.descent)},
                    {tr("Steepest grade"), formatter.grade(profile.steepest)}};
    if (profile.gaps > 0) {
        rows.emplace_back(tr("With no data"), formatter.length(profile.gaps));
    }
    if (const Route& route = profile.route; route.area) {
        rows.emplace_back(tr("Area within"), formatter.area(*route.area));
    } else if (route.legs.size() == 1) {
        rows.emplace_back(tr("Bearing"), formatter.angle(route.legs.front().bearing));
    }
    return rows;
}

ReportRows leg_rows(const Route& route, const UnitFormatter& formatter, std::size_t max_count) {
    ReportRows rows;
    for (std::size_t i = 0; i < std::min(route.legs.size(), max_count) && route.legs.size() > 1; ++i) {
        const std::string length = formatter.length(route.legs[i].length);
        const std::string bearing = formatter.angle(route.legs[i].bearing);
        if (formatter.is_precise()) {
            rows.insert(rows.end(),
                        {{tr("Leg {} length", i + 1), length}, {tr("Leg {} bearing", i + 1), bearing}});
        } else {
            rows.emplace_back(tr("Leg {}", i + 1), tr("{} at {}", length, bearing));
        }
    }
    return rows;
}

std::string to_csv(const Profile& profile, const GroundMetric& metric, Units units) {
    const bool feet = units == Units::Feet && metric.in_metres();
    std::string csv = fmt::format("distance_m,elevation_m,x,y{}{}\n", feet ? ",distance_ft,elevation_ft" : "",
                                  profile.paired ? ",after_m,difference_m" : "");
    // The two columns keep their names for scripts, so a third says when they are not metres.
    const char* caveat =
        metric.dem().kind == HeightKind::Measured ? ",distance in scene units" : ",scene units";
    if (!metric.in_metres()) {
        csv.insert(csv.size() - 1, ",note");
    }
    const auto field = [](double value) { return std::isnan(value) ? "" : fmt::format("{:.9g}", value); };
    for (const Profile::Sample& sample : profile.samples) {
        const MapPoint map = metric.dem().georeference.to_map(sample.cell);
        fmt::format_to(std::back_inserter(csv), "{},{},{:.12g},{:.12g}", field(sample.distance),
                       field(sample.elevation), map.x, map.y);
        if (feet) {
            csv += fmt::format(",{},{}", field(sample.distance / kFoot), field(sample.elevation / kFoot));
        }
        if (profile.paired) {
            csv += fmt::format(",{},{}", field(sample.after), field(sample.after - sample.elevation));
        }
        csv.append(metric.in_metres() ? "" : caveat) += '\n';
    }
    return csv;
}

} // namespace relievo
