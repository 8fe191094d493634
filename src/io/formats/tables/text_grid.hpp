#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// A grid written as text: Esri's or GRASS's ASCII grid, Surfer's, China's NSDTF, or a plain PGM. Null for
/// any other file. GDAL reads the first three too, but takes a junk token or a missing value for 0.
[[nodiscard]] std::unique_ptr<Raster> open_text_grid(const InputFile& file, const DemImport& import);

/// The value that is white in a PGM or PPM, which GDAL does not report.
[[nodiscard]] std::optional<float> netpbm_white(const InputFile& file);

} // namespace relievo
