#pragma once

#include "geo/georeference.hpp"
#include "io/raster.hpp"

#include <optional>
#include <string>

namespace relievo {

/// Where a raster lies, once it has loaded. Turns it north up if it is stored another way round, and then
/// flips its rows over the same ground if asked to. `crs`, unless empty, replaces the file's.
[[nodiscard]] Georeference locate(RasterHeader& header, const std::string& crs, bool flip);

/// That of `crs`, or else of the .prj beside `file`, in map units. Empty with neither.
[[nodiscard]] std::optional<double> false_easting(const std::filesystem::path& file, const std::string& crs);

void add_crs_note(const Georeference& place, ImportNotes& notes);
/// Says how map units became `cell_m`.
void add_cell_note(const Georeference& place, ImportNotes& notes);

/// Whether the CRS has a vertical axis that points down.
[[nodiscard]] bool counts_depth(const Georeference& place);

/// Metres in the unit of the vertical part of the CRS, if it has one.
[[nodiscard]] std::optional<double> vertical_unit(const Georeference& place);

} // namespace relievo
