#pragma once

#include "export/exporter.hpp"
#include "terrain/terrain.hpp"

// What the window and the commands share of writing files.

namespace relievo {

/// Throws if `output` would replace one of the inputs, or if check_writable() does.
void check_output(const std::filesystem::path& output, const Paths& dem, const Paths& texture);

/// Bakes the scene's colours, if the format has any, and writes all of the export's files.
void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene,
                 const std::filesystem::path& file, const Progress& progress);

} // namespace relievo
