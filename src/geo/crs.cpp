#include "geo/crs.hpp"

#include "geo/gdal_setup.hpp"

#include <array>

namespace relievo {

std::optional<OGRSpatialReference> parse_crs(const std::string& text) {
    start_gdal();
    OGRSpatialReference crs;
    if (text.empty() || crs.SetFromUserInput(text.c_str()) != OGRERR_NONE) {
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

std::string wkt_of(const OGRSpatialReference& crs) {
    constexpr std::array<const char*, 2> kOptions{"FORMAT=WKT2", nullptr};
    char* text = nullptr;
    std::string wkt = crs.exportToWkt(&text, kOptions.data()) == OGRERR_NONE ? text : "";
    CPLFree(text);
    return wkt;
}

} // namespace relievo
