#pragma once

#include "core/image.hpp"

#include <string>

namespace relievo {

/// The bytes of an 8-bit RGB PNG. Alpha is dropped.
[[nodiscard]] std::string encode_png(const Image& image);

} // namespace relievo
