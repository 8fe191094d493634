#pragma once

#include "io/formats/tables/gridding.hpp"
#include "io/formats/tables/table_layout.hpp"

namespace relievo {

/// Reads the rows of `header.file`, and gives `header` the unit that the heights are written in. Rows with no
/// usable coordinate are left out, with a warning that counts them. Throws if most are, or the last is cut
/// short.
[[nodiscard]] TablePoints read_points(RasterHeader& header, const TableLayout& layout,
                                      std::optional<char> decimal_mark, const Progress& progress);

} // namespace relievo
