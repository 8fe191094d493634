#include "geo/globe.hpp"

#include "geo/crs.hpp"

#include <geodesic.h>
#include <glm/trigonometric.hpp>

#include <mutex>

namespace relievo {
namespace {

using Transformation = std::unique_ptr<OGRCoordinateTransformation>;

glm::dvec2 transformed(OGRCoordinateTransformation& transformation, glm::dvec2 point) {
    return transformation.Transform(1, &point.x, &point.y) != 0
               ? point
               : glm::dvec2(std::numeric_limits<double>::quiet_NaN());
}

} // namespace

struct Globe::Planet {
    geod_geodesic ellipsoid{};
    double degrees_per_unit = 1;
    std::mutex mutex;
    Transformation unproject; ///< Null if the map's coordinates are angles.
    Transformation project;   ///< Made when it is first needed.
};

std::shared_ptr<const Globe> Globe::of(const Georeference& place) {
    auto crs = parse_crs(place.wkt);
    if (crs && crs->IsProjected() == 0 && crs->IsGeographic() == 0) {
        crs.reset();
    }
    const auto globe = std::make_shared<Globe>();
    globe->place_ = place;
    Planet& planet = *(globe->planet_ = std::make_shared<Planet>());
    const double radius = crs ? crs->GetSemiMajor() : SRS_WGS84_SEMIMAJOR;
    geod_init(&planet.ellipsoid, radius,
              crs ? 1 - (crs->GetSemiMinor() / radius) : 1 / SRS_WGS84_INVFLATTENING);
    planet.degrees_per_unit = crs ? glm::degrees(crs->GetAngularUnits()) : 1;
    if (crs && crs->IsProjected() != 0) {
        const OGRSpatialReference geographic = geographic_part(*crs);
        planet.unproject.reset(OGRCreateCoordinateTransformation(&*crs, &geographic));
    }
    if (!place.degrees && !planet.unproject) {
        return nullptr;
    }

    const CellPoint centre(glm::dvec2(place.size - 1) / 2.0);
    const Site site{globe->angles_at(centre) + glm::dvec2(crs ? crs->GetPrimeMeridian() : 0, 0),
                    std::remainder(globe->leg(centre, {centre.x, centre.y - 0.01}).bearing, 360)};
    if (place.on_earth && std::isfinite(site.convergence)) {
        globe->site_ = site;
    }
    return globe;
}

glm::dvec2 Globe::angles_at(glm::dvec2 cell) const {
    const glm::dvec2 map = place_.to_map(CellPoint(cell));
    const std::scoped_lock lock(planet_->mutex);
    return (planet_->unproject ? transformed(*planet_->unproject, map) : map) * planet_->degrees_per_unit;
}

glm::dvec3 Globe::position(glm::dvec2 cell) const {
    const geod_geodesic& ellipsoid = planet_->ellipsoid;
    const double eccentricity_squared = ellipsoid.f * (2 - ellipsoid.f);
    const glm::dvec2 angles = glm::radians(angles_at(cell));
    const double sine = std::sin(angles.y);
    const double normal = ellipsoid.a / std::sqrt(1 - (eccentricity_squared * sine * sine));
    const double ring = normal * std::cos(angles.y);
    return {ring * std::cos(angles.x), ring * std::sin(angles.x), normal * (1 - eccentricity_squared) * sine};
}

std::optional<glm::dvec2> Globe::cell_size(glm::dvec2 cell) const {
    // A small part of the cell, so that the curve of the planet does not shorten it.
    const glm::dvec2 degrees = place_.map_cell();
    const double part = place_.degrees ? std::min(0.5, 0.005 / std::max(degrees.x, degrees.y)) : 0.5;
    const auto across = [&](glm::dvec2 way) {
        return glm::distance(position(cell - way * part), position(cell + way * part)) / (2 * part);
    };
    const glm::dvec2 size(across({1, 0}), across({0, 1}));
    return std::isfinite(size.x) && std::isnormal(size.y) ? std::optional(size) : std::nullopt;
}

Leg Globe::leg(CellPoint from, CellPoint to) const {
    const glm::dvec2 start = angles_at(from);
    const glm::dvec2 end = angles_at(to);
    Leg found;
    geod_inverse(&planet_->ellipsoid, start.y, start.x, end.y, end.x, &found.length, &found.bearing, nullptr);
    found.bearing = std::fmod(found.bearing + 360, 360);
    return found;
}

CellPoints Globe::divide(CellPoint from, const Leg& leg, int pieces) const {
    const glm::dvec2 start = angles_at(from);
    const std::scoped_lock lock(planet_->mutex);
    if (planet_->unproject && !planet_->project) {
        planet_->project.reset(planet_->unproject->GetInverse());
    }
    CellPoints cells;
    for (int i = 1; i < pieces; ++i) {
        glm::dvec2 map{0.0};
        geod_direct(&planet_->ellipsoid, start.y, start.x, leg.bearing, leg.length * i / pieces, &map.y,
                    &map.x, nullptr);
        map /= planet_->degrees_per_unit;
        cells.push_back(
            place_.cell_of(MapPoint(planet_->project ? transformed(*planet_->project, map) : map)));
    }
    return cells;
}

double Globe::area(std::span<const CellPoint> corners) const {
    geod_polygon polygon{};
    geod_polygon_init(&polygon, 0);
    for (const CellPoint corner : corners) {
        const glm::dvec2 angles = angles_at(corner);
        geod_polygon_addpoint(&planet_->ellipsoid, &polygon, angles.y, angles.x);
    }
    double signed_area = 0;
    geod_polygon_compute(&planet_->ellipsoid, &polygon, 0, 1, &signed_area, nullptr);
    return std::abs(signed_area);
}

} // namespace relievo
