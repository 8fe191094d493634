#pragma once

#include "raster/raster.hpp"
#include "raster/source.hpp"

#include <memory>

namespace relievo {

/// Decides how a loaded raster's stored values become heights, and where they lie. Leaves `cell_m` empty.
[[nodiscard]] DemFile as_heights(std::unique_ptr<Raster> raster, const DemImport& import,
                                 std::shared_ptr<VoidMarkers> markers);

} // namespace relievo
