#pragma once

#include "io/images/band_mapping.hpp"
#include "io/source.hpp"

#include <cstddef>
#include <memory>

namespace relievo {

/// Keeps the coarse levels of a loaded raster, within `budget` bytes, in memory. Finer ones are read from it
/// when asked for.
[[nodiscard]] std::shared_ptr<const ImageSource> as_image(std::unique_ptr<const Raster> raster,
                                                          const BandMapping& mapping, std::size_t budget,
                                                          const Progress& progress);

} // namespace relievo
