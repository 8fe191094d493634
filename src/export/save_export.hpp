#pragma once

#include "export/exporter.hpp"

namespace relievo {

/// All that saving under the name `file` writes. Tiles are NAME_x0_y0 and on, from the north-west.
[[nodiscard]] Paths export_files(const Export& prepared, const std::filesystem::path& file);

/// The same before the export is worked out. How a print is tiled is not known until then, so it gives the
/// tiles that it may replace.
[[nodiscard]] Paths likely_files(const ExportRequest& request, const std::filesystem::path& file);

/// A note if tiles or masks of an earlier export under the name `file` stay among those `written`. Otherwise
/// empty. Any that are `inputs`, or lie in one, do not count.
[[nodiscard]] std::string leftovers_note(const Paths& written, const std::filesystem::path& file,
                                         const Paths& inputs);

/// Bakes the scene's colours, if the format has any, and writes all of the export's files or none. A web page
/// needs `ground`.
void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene, const WebGround& ground,
                 const std::filesystem::path& file, const Progress& progress);

} // namespace relievo
