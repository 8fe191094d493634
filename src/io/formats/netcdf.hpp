#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <cstdint>

// What GDAL's netCDF driver leaves undone.

namespace relievo {

/// Places a variable, whose rows are read as they are stored, by the values along its last two dimensions.
/// GDAL drops those that are rounded or lack attributes, and takes z(lon, lat) for z(lat, lon).
void place_by_netcdf_axes(RasterHeader& header, const std::string& variable);

/// The bytes that the header of a classic netCDF file (CDF-1 or CDF-2) promises, and 0 for another kind.
/// libnetcdf reads whatever is missing from such a file as zeros, and has no call that tells.
[[nodiscard]] std::uint64_t classic_netcdf_length(const InputFile& file);

} // namespace relievo
