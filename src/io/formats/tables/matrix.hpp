// A table with a field for each cell, as spreadsheets, NumPy and R save a grid.
#pragma once

#include "io/formats/tables/table_sample.hpp"
#include "io/raster.hpp"

#include <memory>

namespace relievo {

/// Whether the numbers change as gently along a row as ground does. The columns of a table of points do not.
[[nodiscard]] bool looks_like_matrix(const TableSample& sample);

/// A first row and column of labels are left out, and place the cells if they are coordinates.
[[nodiscard]] std::unique_ptr<Raster> open_matrix(const std::filesystem::path& file,
                                                  const TableSample& sample, const DemImport& import);

} // namespace relievo
