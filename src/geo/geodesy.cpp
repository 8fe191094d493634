#include "geo/geodesy.hpp"

#include "core/translation.hpp"
#include "geo/crs.hpp"

namespace relievo {

glm::dvec2 measure_cell(const Georeference& place) {
    const auto globe = Globe::of(place);
    const auto size = globe ? globe->cell_size(glm::dvec2(place.size - 1) / 2.0) : std::nullopt;
    return size && std::isnormal(size->x) ? *size : place.map_cell() * place.unit_m;
}

Grid<glm::dvec2> measure_cells(const Georeference& place, const Globe* globe) {
    const glm::dvec2 central = place.cell_m.value_or(glm::dvec2(1));
    const glm::dvec2 last(place.size - 1);
    if (const auto measured = globe != nullptr ? globe->cell_size(last / 2.0) : std::nullopt;
        !measured || glm::distance(*measured / central, glm::dvec2(1)) > 1e-6) {
        return {{1, 1}, central};
    }
    // Over a whole globe, interpolating between these is good to a thousandth.
    constexpr int kSteps = 40;
    Grid<glm::dvec2> sizes(glm::ivec2(kSteps + 1));
    for (int y = 0; y <= kSteps; ++y) {
        for (int x = 0; x <= kSteps; ++x) {
            sizes(x, y) = globe->cell_size(glm::dvec2(x, y) * last / double{kSteps}).value_or(central);
        }
    }
    return sizes;
}

double planet_radius(const Georeference& place) {
    const auto crs = place.on_earth ? std::nullopt : parse_crs(place.wkt);
    return crs ? crs->GetSemiMajor() : SRS_WGS84_SEMIMAJOR;
}

std::optional<Georeference> geographic_grid(const Georeference& place) {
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

std::optional<Georeference> utm_grid(int zone, bool north, const Georeference& near) {
    const auto own = horizontal_crs(near);
    if (!own || !near.on_earth) {
        return std::nullopt;
    }
    int own_north = 0;
    const bool same = own->GetUTMZone(&own_north) == zone && (own_north != 0) == north && near.unit_m == 1;
    return Georeference{.size = {1, 1},
                        .located = true,
                        .wkt = same ? near.wkt : "EPSG:" + std::to_string((north ? 32600 : 32700) + zone)};
}

std::string vertical_datum(const Georeference& place) {
    const auto crs = parse_crs(place.wkt);
    if (const char* name = crs && crs->IsVertical() != 0 ? crs->GetAttrValue("VERT_DATUM") : nullptr) {
        return EQUAL(name, "unknown") ? "" : name;
    }
    return crs && crs->IsCompound() == 0 && crs->GetAxesCount() == 3 ? tr("the ellipsoid") : "";
}

} // namespace relievo
