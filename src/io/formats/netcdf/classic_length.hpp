#pragma once

#include "io/input_file.hpp"

namespace relievo {

/// The bytes that the header of a classic netCDF file (CDF-1 or CDF-2) promises, and 0 for another kind.
/// libnetcdf reads whatever is missing from such a file as zeros, and has no call that tells.
[[nodiscard]] std::uint64_t classic_netcdf_length(const InputFile& file);

} // namespace relievo
