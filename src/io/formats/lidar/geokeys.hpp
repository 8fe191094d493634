#pragma once

#include <string>

namespace relievo {

/// GeoTIFF's three tags, as the bytes in which LAS files before version 1.4 name their CRS.
struct GeoKeys {
    std::string directory;
    std::string doubles;
    std::string texts;

    /// As WKT. Empty if they name none.
    [[nodiscard]] std::string crs() const;
    /// Such as "ft". Empty if they name none.
    [[nodiscard]] std::string height_unit() const;
};

} // namespace relievo
