#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>
#include <string_view>

namespace relievo {

/// A PNG, JPEG, BMP or TGA, decoded by stb_image and turned as EXIF says. Null for any other file,
/// and for a run-length BMP.
[[nodiscard]] std::unique_ptr<Raster> open_picture(const InputFile& file);

/// The same for `bytes` that outlive the result. `name` is for messages.
[[nodiscard]] std::unique_ptr<Raster> open_embedded_picture(std::string_view bytes, std::string_view name);

} // namespace relievo
