#pragma once

#include "raster/gdal_file.hpp"
#include "raster/georeference.hpp"

#include <string>
#include <vector>

namespace relievo {

/// Where the file lies and how large its cells are on the ground. Adds what it assumed to `notes`.
[[nodiscard]] Georeference read_georeference(const GdalFile& file, std::vector<std::string>& notes);

/// Metres in one unit of the first band's heights. Adds what it assumed to `notes`.
[[nodiscard]] double read_height_unit(const GdalFile& file, std::vector<std::string>& notes);

} // namespace relievo
