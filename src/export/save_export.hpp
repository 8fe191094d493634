#pragma once

#include "export/exporter.hpp"

namespace relievo {

/// Bakes the scene's colours, if the format has any, and writes all of the export's files.
void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene,
                 const std::filesystem::path& file, const Progress& progress);

} // namespace relievo
