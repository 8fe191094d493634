#include "geo/geodesy.hpp"

#include "geo/crs.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>

#include <memory>

namespace relievo {
namespace {

OGRSpatialReference geographic_part(const OGRSpatialReference& crs) {
    OGRSpatialReference geographic;
    geographic.CopyGeogCSFrom(&crs);
    geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return geographic;
}

/// Measures a grid's cells on its planet.
class Surveyor {
public:
    explicit Surveyor(const Georeference& place) : place_(&place), angles_(place.degrees) {
        const auto crs = parse_crs(place.wkt);
        if (!crs || (crs->IsProjected() == 0 && crs->IsGeographic() == 0)) {
            return;
        }
        radians_per_unit_ = crs->GetAngularUnits();
        radius_ = crs->GetSemiMajor();
        eccentricity_squared_ = crs->GetSquaredEccentricity();
        if (crs->IsProjected() != 0) {
            const OGRSpatialReference geographic = geographic_part(*crs);
            unproject_.reset(OGRCreateCoordinateTransformation(&*crs, &geographic));
        }
    }

    /// Empty off the planet, and on a flat map.
    [[nodiscard]] std::optional<glm::dvec2> size_of(glm::dvec2 cell) const {
        // A small part of the cell, so that the curve of the planet does not shorten it.
        const glm::dvec2 degrees = place_->map_cell();
        const double part = angles_ ? std::min(0.5, 0.005 / std::max(degrees.x, degrees.y)) : 0.5;
        const auto across = [&](glm::dvec2 way) {
            return glm::distance(position(cell - way * part), position(cell + way * part)) / (2 * part);
        };
        const glm::dvec2 size =
            angles_ || unproject_ ? glm::dvec2(across({1, 0}), across({0, 1})) : glm::dvec2(0);
        return std::isfinite(size.x) && std::isnormal(size.y) ? std::optional(size) : std::nullopt;
    }

private:
    /// From the planet's centre, in metres.
    [[nodiscard]] glm::dvec3 position(glm::dvec2 cell) const {
        glm::dvec2 angles = place_->to_map(CellPoint(cell));
        if (unproject_ && unproject_->Transform(1, &angles.x, &angles.y) == 0) {
            return glm::dvec3(std::numeric_limits<double>::quiet_NaN());
        }
        angles *= radians_per_unit_;
        const double sine = std::sin(angles.y);
        const double normal = radius_ / std::sqrt(1 - (eccentricity_squared_ * sine * sine));
        const double ring = normal * std::cos(angles.y);
        return {ring * std::cos(angles.x), ring * std::sin(angles.x),
                normal * (1 - eccentricity_squared_) * sine};
    }

    const Georeference* place_;
    bool angles_;
    double radians_per_unit_ = glm::radians(1.0);
    double radius_ = SRS_WGS84_SEMIMAJOR;
    double eccentricity_squared_ = (2 - (1 / SRS_WGS84_INVFLATTENING)) / SRS_WGS84_INVFLATTENING;
    std::unique_ptr<OGRCoordinateTransformation> unproject_;
};

} // namespace

glm::dvec2 measure_cell(const Georeference& place) {
    const auto size = Surveyor(place).size_of(glm::dvec2(place.size - 1) / 2.0);
    return size && std::isnormal(size->x) ? *size : place.map_cell() * place.unit_m;
}

Grid<glm::dvec2> measure_cells(const Georeference& place) {
    const glm::dvec2 central = place.cell_m.value_or(glm::dvec2(1));
    const glm::dvec2 last(place.size - 1);
    const Surveyor surveyor(place);
    if (const auto measured = surveyor.size_of(last / 2.0);
        !measured || glm::distance(*measured / central, glm::dvec2(1)) > 1e-6) {
        return {{1, 1}, central};
    }
    // Over a whole globe, interpolating between these is good to a thousandth.
    constexpr int kSteps = 40;
    Grid<glm::dvec2> sizes(glm::ivec2(kSteps + 1));
    for (int y = 0; y <= kSteps; ++y) {
        for (int x = 0; x <= kSteps; ++x) {
            sizes(x, y) = surveyor.size_of(glm::dvec2(x, y) * last / double{kSteps}).value_or(central);
        }
    }
    return sizes;
}

double planet_radius(const Georeference& place) {
    const auto crs = place.on_earth ? std::nullopt : parse_crs(place.wkt);
    return crs ? crs->GetSemiMajor() : SRS_WGS84_SEMIMAJOR;
}

std::optional<Georeference> globe_of(const Georeference& place) {
    const auto crs = horizontal_crs(place);
    if (!crs || (crs->IsProjected() == 0 && crs->IsGeographic() == 0)) {
        return std::nullopt;
    }
    return Georeference{.size = {1, 1},
                        .located = true,
                        .degrees = true,
                        .wkt =
                            wkt_of(place.on_earth ? parse_crs("EPSG:4326").value() : geographic_part(*crs))};
}

} // namespace relievo
