// The headers of grids that are written as text. Each reader leaves `tokens` at the first value.
#pragma once

#include "io/formats/tables/tokens.hpp"
#include "io/raster.hpp"

namespace relievo {

using HeaderReader = void (*)(Tokens&, RasterHeader&);

/// The reader of the header that starts with this line, or null.
[[nodiscard]] HeaderReader header_reader_for(const Fields& line, bool first_line);

void read_netpbm_header(Tokens& tokens, RasterHeader& header);

} // namespace relievo
