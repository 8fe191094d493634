#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// A netCDF grid as GMT 3 wrote it, with all its heights along one dimension. Null for any other file.
[[nodiscard]] std::unique_ptr<Raster> open_gmt_grid(const InputFile& file);

} // namespace relievo
