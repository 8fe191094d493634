#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// Whether it is an elevation grid of Japan's Fundamental Geospatial Data, in JPGIS (GML).
[[nodiscard]] bool is_jpgis(const InputFile& file);

/// Null for any other file.
[[nodiscard]] std::unique_ptr<Raster> open_jpgis(const InputFile& file);

} // namespace relievo
