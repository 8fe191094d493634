#pragma once

#include "export/surface_source.hpp"

namespace relievo {

/// Makes the export's content a Print, and reports on it.
void prepare_print(const ExportRequest& request, SurfaceSource& source, Export& result,
                   const Progress& progress);

} // namespace relievo
