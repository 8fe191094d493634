#pragma once

#include "io/raster.hpp"
#include "io/source.hpp"

#include <memory>

namespace relievo {

/// Decides how a loaded raster's stored values become heights, and where they lie. Leaves `cell_m` empty.
[[nodiscard]] OpenedDem as_heights(std::unique_ptr<Raster> raster, const DemImport& import,
                                   std::shared_ptr<VoidMarkers> markers);

} // namespace relievo
