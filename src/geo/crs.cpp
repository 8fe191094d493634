#include "geo/crs.hpp"

#include "geo/gdal_setup.hpp"

#include <array>

namespace relievo {

std::optional<OGRSpatialReference> parse_crs(const std::string& text, bool may_name_file) {
    start_gdal();
    OGRSpatialReference crs;
    if (text.empty() ||
        crs.SetFromUserInput(text.c_str(),
                             may_name_file ? nullptr
                                           : OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) !=
            OGRERR_NONE) {
        return std::nullopt;
    }
    crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return crs;
}

std::optional<OGRSpatialReference> horizontal_crs(const Georeference& place) {
    auto crs = parse_crs(place.wkt.empty() && place.degrees ? "EPSG:4326" : place.wkt);
    if (crs && crs->IsCompound() != 0) {
        crs->DemoteTo2D(nullptr);
    }
    return crs;
}

OGRSpatialReference geographic_part(const OGRSpatialReference& crs) {
    OGRSpatialReference geographic;
    geographic.CopyGeogCSFrom(&crs);
    geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return geographic;
}

glm::dmat2 compass_of(const OGRSpatialReference& crs) {
    const std::vector<int>& order = crs.GetDataAxisToSRSAxisMapping();
    glm::dmat2 compass(0.0);
    for (int axis = 0; axis < 2 && order.size() >= 2 && crs.IsProjected() != 0; ++axis) {
        OGRAxisOrientation way = OAO_Other;
        crs.GetAxis("PROJCS", std::abs(order[axis]) - 1, &way);
        compass[axis] = {static_cast<int>(way == OAO_East) - static_cast<int>(way == OAO_West),
                         static_cast<int>(way == OAO_North) - static_cast<int>(way == OAO_South)};
    }
    // Both axes of a polar projection point along meridians. Files on other planets ignore a lone westing.
    return glm::determinant(compass) != 0 && compass[0].y + compass[1].y < 0 ? compass : glm::dmat2(1.0);
}

std::string wkt_of(const OGRSpatialReference& crs) {
    constexpr std::array<const char*, 2> kOptions{"FORMAT=WKT2", nullptr};
    char* text = nullptr;
    std::string wkt = crs.exportToWkt(&text, kOptions.data()) == OGRERR_NONE ? text : "";
    CPLFree(text);
    return wkt;
}

} // namespace relievo
