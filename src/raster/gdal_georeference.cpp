#include "raster/gdal_georeference.hpp"

#include "core/text.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>
#include <ogr_spatialref.h>

#include <array>
#include <cmath>
#include <memory>

namespace relievo {
namespace {

constexpr double kFoot = 0.3048;
constexpr double kSurveyFoot = 1200.0 / 3937;

struct Ellipsoid {
    double radius = SRS_WGS84_SEMIMAJOR;
    double eccentricity_squared = (2 - (1 / SRS_WGS84_INVFLATTENING)) / SRS_WGS84_INVFLATTENING;

    /// The planet-centred position, in metres, of a longitude and latitude in radians.
    [[nodiscard]] glm::dvec3 position(glm::dvec2 angles) const {
        const double sine = std::sin(angles.y);
        const double normal = radius / std::sqrt(1 - (eccentricity_squared * sine * sine));
        const double ring = normal * std::cos(angles.y);
        return {ring * std::cos(angles.x), ring * std::sin(angles.x),
                normal * (1 - eccentricity_squared) * sine};
    }
};

/// The midpoints of a cell's west, east, north and south edges.
using Cross = std::array<glm::dvec2, 4>;

glm::dvec2 ground_size(const Cross& angles, double radians_per_unit, const Ellipsoid& planet) {
    const auto length = [&](int from, int to) {
        return glm::distance(planet.position(angles[from] * radians_per_unit),
                             planet.position(angles[to] * radians_per_unit));
    };
    return {length(0, 1), length(2, 3)};
}

/// Measures on the ellipsoid, since map metres are not ground metres: Web Mercator's are half at 60 degrees.
std::optional<glm::dvec2> ground_size(Cross points, const OGRSpatialReference& crs) {
    if (crs.IsProjected() != 0) {
        OGRSpatialReference projected(crs);
        OGRSpatialReference geographic;
        geographic.CopyGeogCSFrom(&crs);
        projected.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        const std::unique_ptr<OGRCoordinateTransformation> unproject(
            OGRCreateCoordinateTransformation(&projected, &geographic));
        for (glm::dvec2& point : points) {
            if (!unproject || unproject->Transform(1, &point.x, &point.y) == 0) {
                return std::nullopt;
            }
        }
    } else if (crs.IsGeographic() == 0) {
        return std::nullopt;
    }
    return ground_size(points, crs.GetAngularUnits(),
                       {.radius = crs.GetSemiMajor(), .eccentricity_squared = crs.GetSquaredEccentricity()});
}

std::string name_of(const OGRSpatialReference& crs) {
    const char* authority = crs.GetAuthorityName(nullptr);
    const char* code = crs.GetAuthorityCode(nullptr);
    if (authority != nullptr && code != nullptr) {
        return fmt::format("{}:{}", authority, code);
    }
    return crs.GetName() != nullptr ? crs.GetName() : "";
}

/// With no CRS: cells of under a tenth of a unit, at a place that could be a longitude and latitude.
bool looks_like_degrees(glm::dvec2 centre, glm::dvec2 cell) {
    return std::abs(centre.x) <= 360 && std::abs(centre.y) <= 90 && std::max(cell.x, cell.y) < 0.1;
}

std::optional<double> metres_in(const std::string& unit) {
    const auto mentions = [&](const char* word) { return unit.find(word) != std::string::npos; };
    if (mentions("ft") || mentions("foot") || mentions("feet")) {
        return mentions("us") ? kSurveyFoot : kFoot;
    }
    if (unit == "km" || unit.starts_with("kilomet")) {
        return 1000;
    }
    if (unit == "cm" || unit.starts_with("centimet")) {
        return 0.01;
    }
    return unit == "m" || unit.starts_with("met") ? std::optional(1.0) : std::nullopt;
}

} // namespace

Georeference read_georeference(const GdalFile& file, std::vector<std::string>& notes) {
    const auto dataset = file.borrow();
    std::array<double, 6> transform{};
    if (dataset->GetGeoTransform(transform.data()) != CE_None) {
        return {};
    }
    const glm::dmat2 stored(transform[1], transform[4], transform[2], transform[5]);
    if (!std::isnormal(glm::determinant(stored))) {
        notes.emplace_back("The georeferencing gives cells no size, and is ignored");
        return {};
    }
    const glm::dvec2 last(file.size() - 1);
    const glm::dvec2 sign = glm::mix(glm::dvec2(1), glm::dvec2(-1), file.reversed());
    const glm::dvec2 first = glm::mix(glm::dvec2(0), last, file.reversed());
    Georeference place{.origin = glm::dvec2(transform[0], transform[3]) + stored * (first + 0.5),
                       .step = glm::dmat2(stored[0] * sign.x, stored[1] * sign.y),
                       .located = true};

    const glm::dvec2 centre = place.to_map(last / 2.0);
    const Cross cross{centre - place.step[0] / 2.0, centre + place.step[0] / 2.0,
                      centre - place.step[1] / 2.0, centre + place.step[1] / 2.0};
    const glm::dvec2 map_cell(glm::length(place.step[0]), glm::length(place.step[1]));
    if (const OGRSpatialReference* crs = dataset->GetSpatialRef()) {
        place.crs = name_of(*crs);
        place.degrees = crs->IsGeographic() != 0;
        place.cell_m = ground_size(cross, *crs).value_or(map_cell * crs->GetLinearUnits());
    } else {
        place.degrees = looks_like_degrees(centre, map_cell);
        place.cell_m = place.degrees ? ground_size(cross, glm::radians(1.0), {}) : map_cell;
        notes.push_back(fmt::format("No coordinate system: map units assumed to be {}",
                                    place.degrees ? "degrees" : "metres"));
    }
    if (place.degrees) {
        notes.push_back(
            fmt::format("Degrees converted to {:.4g} x {:.4g} m cells", place.cell_m->x, place.cell_m->y));
    }
    return place;
}

double read_height_unit(const GdalFile& file, std::vector<std::string>& notes) {
    const auto dataset = file.borrow();
    const std::string unit = dataset->GetRasterBand(1)->GetUnitType();
    if (const auto metres = metres_in(lower_case(unit))) {
        if (*metres != 1) {
            notes.push_back(fmt::format("Heights converted from {} to metres", unit));
        }
        return *metres;
    }
    const OGRSpatialReference* crs = dataset->GetSpatialRef();
    if (crs != nullptr && crs->IsProjected() != 0 && std::abs(crs->GetLinearUnits() - kFoot) < 1e-3) {
        notes.emplace_back("Heights assumed to be in feet, like the map units");
        return crs->GetLinearUnits();
    }
    return 1;
}

} // namespace relievo
