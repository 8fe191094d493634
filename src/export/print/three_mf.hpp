#pragma once

#include "export/print/print.hpp"
#include "platform/output_file.hpp"

namespace relievo {

/// The 3D Manufacturing Format, in millimetres: one object, whose components are the parts in their colours.
void write_3mf(const PrintTile& tile, std::string_view title, std::string_view credit, OutputFile& output,
               const Progress& progress);

} // namespace relievo
