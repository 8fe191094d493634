#pragma once

#include <cstddef>

namespace relievo {

/// Starts GDAL with only the drivers that Relievo uses and with every way to the network shut, so that no
/// file, sidecar or VRT source can reach one or run code. Safe to call often and from any thread.
void start_gdal();

void limit_gdal_cache(std::size_t bytes);

} // namespace relievo
