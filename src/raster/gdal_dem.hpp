#pragma once

#include "raster/source.hpp"

#include <filesystem>

namespace relievo {

/// Reads only the header. Heights are read from the file when asked for.
[[nodiscard]] DemFile open_gdal_dem(const std::filesystem::path& file);

} // namespace relievo
