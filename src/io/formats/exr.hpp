#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// An OpenEXR picture, with a band for each channel. Null for any other file.
[[nodiscard]] std::unique_ptr<Raster> open_exr(const InputFile& file);

} // namespace relievo
