#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// A table of points or a matrix of heights. Null for text that is not rows of three numbers or more.
[[nodiscard]] std::unique_ptr<Raster> open_table(const InputFile& file, const DemImport& import);

} // namespace relievo
