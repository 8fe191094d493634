#pragma once

#include "export/exporter.hpp"

namespace relievo {

/// All that saving under the name `file` writes. Tiles are NAME_x0_y0 and on, from the north-west.
[[nodiscard]] Paths export_files(const Export& prepared, const std::filesystem::path& file);

/// A note if an earlier export under that name had more tiles, which stay, or else nothing.
[[nodiscard]] std::string stale_tiles_note(const Export& prepared, const std::filesystem::path& file);

/// Bakes the scene's colours, if the format has any, and writes all of the export's files or none. A web page
/// needs `ground`.
void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene, const WebGround& ground,
                 const std::filesystem::path& file, const Progress& progress);

} // namespace relievo
