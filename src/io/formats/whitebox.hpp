#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// A Whitebox GAT raster, given either its .dep header or its .tas cells. Null for any other file.
[[nodiscard]] std::unique_ptr<Raster> open_whitebox(const InputFile& file);

} // namespace relievo
