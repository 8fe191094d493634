// Files beside a raster that GDAL reads with it: overviews, masks, metadata and world files.
#pragma once

#include "platform/paths.hpp"

namespace relievo {

/// Whether its extension is that of a file which describes or accompanies a raster.
[[nodiscard]] bool is_sidecar(const std::filesystem::path& file);

/// The file beside `file` with its stem and `extension` (".prj") in either case, or else an empty path.
[[nodiscard]] std::filesystem::path sidecar(const std::filesystem::path& file, const std::string& extension);

/// The files in the same folder that may describe `file`, whatever their letter case. If `packed` is an
/// extension such as ".gz", they may also end in that.
[[nodiscard]] Paths sidecars_of(const std::filesystem::path& file, const std::string& packed = "");

/// Those that a new raster written to `file` would wrongly inherit. A sidecar that may belong to another
/// raster of the same stem is not among them.
[[nodiscard]] Paths stale_sidecars(const std::filesystem::path& file);

/// Whether `name`, in the folder of `file`, is one that a sidecar of it could have.
[[nodiscard]] bool is_sidecar_name(const std::filesystem::path& file, std::string_view name);

/// Like write_whole(), and removes the stale sidecars once the file is in place. `aux_xml`, unless empty,
/// goes beside it.
void write_raster_file(const std::filesystem::path& file, std::string_view bytes,
                       std::string_view aux_xml = "");

} // namespace relievo
