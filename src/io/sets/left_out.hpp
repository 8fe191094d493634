// The notes about files that came with the others and are not used.
#pragma once

#include "io/import_error.hpp"

namespace relievo {

/// A warning, for a file that the terrain is the poorer without.
void warn_left_out(ImportNotes& notes, Topic topic, const std::filesystem::path& file, std::string_view why);

/// A note, for sound rasters that are no part of it. `as` completes "left out as".
[[nodiscard]] Note set_aside(Topic topic, const Paths& files, std::string_view as);

/// Warns of the `failures` that may be tiles like the `sound` files, and notes the rest, such as a read-me.
/// With no sound files, it throws the most telling.
void report_failures(const std::vector<ImportError>& failures, const Paths& sound, Topic topic,
                     ImportNotes& notes);

/// What a raster that comes with a DEM is by its name, such as "a mask". Empty if the name does not say.
[[nodiscard]] std::string_view ancillary_kind(const std::filesystem::path& file);

inline constexpr const char* kControlPointWords = "gcp gcps control checkpoints";

} // namespace relievo
