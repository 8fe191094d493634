#pragma once

#include <ogr_spatialref.h>

#include <optional>
#include <string>

namespace relievo {

/// From a code, WKT, a PROJ string or the name of a file that holds one, with x east and y north.
[[nodiscard]] std::optional<OGRSpatialReference> parse_crs(const std::string& text);

[[nodiscard]] std::string wkt_of(const OGRSpatialReference& crs);

} // namespace relievo
