#pragma once

#include "geo/georeference.hpp"

#include <ogr_spatialref.h>

#include <optional>
#include <string>

namespace relievo {

/// From a code, WKT or a PROJ string, with easting before northing. Only the user's own text `may_name_file`
/// that holds one.
[[nodiscard]] std::optional<OGRSpatialReference> parse_crs(const std::string& text,
                                                           bool may_name_file = false);

/// Without its vertical part. Degrees with no CRS are taken for WGS 84.
[[nodiscard]] std::optional<OGRSpatialReference> horizontal_crs(const Georeference& place);

/// The longitudes and latitudes that it is a projection of.
[[nodiscard]] OGRSpatialReference geographic_part(const OGRSpatialReference& crs);

/// See Georeference::compass.
[[nodiscard]] glm::dmat2 compass_of(const OGRSpatialReference& crs);

[[nodiscard]] std::string wkt_of(const OGRSpatialReference& crs);

} // namespace relievo
