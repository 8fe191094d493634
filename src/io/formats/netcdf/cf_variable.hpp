#pragma once

#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// Applies the CF conventions that GDAL leaves undone to a variable whose rows are read as they are stored.
/// It is placed by the values along its last two dimensions, in either order, even if they are rounded or
/// lack attributes. Uneven axes are resampled, and every missing or invalid value becomes a void.
[[nodiscard]] std::unique_ptr<Raster> with_cf_conventions(std::unique_ptr<Raster> stored,
                                                          const std::string& variable);

} // namespace relievo
