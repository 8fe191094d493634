#pragma once

#include "core/progress.hpp"
#include "raster/source.hpp"

#include <cstddef>
#include <filesystem>

namespace relievo {

/// Keeps the coarse levels, within `budget` bytes, in memory. Finer ones are read from the file when asked
/// for.
[[nodiscard]] ImageFile open_gdal_image(const std::filesystem::path& file, std::size_t budget,
                                        const Progress& progress);

} // namespace relievo
