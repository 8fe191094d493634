#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// XYZ or CSV points, put on a grid. Null for any other text. GDAL's reader takes only a sorted grid of bare
/// numbers.
[[nodiscard]] std::unique_ptr<Raster> open_point_table(const InputFile& file, const DemImport& import);

} // namespace relievo
