// A file on a server has a copy in the disk cache, where the readers find it as they find any other. The copy
// of a cloud-optimised GeoTIFF is only its first chunk, and the rest is read by ranges.
#pragma once

#include "core/tasks/progress.hpp"
#include "io/remote/range_mount.hpp"
#include "platform/paths.hpp"

namespace relievo {

/// Brings the copy up to date. False if the server has no such file. Throws a NetworkError.
[[nodiscard]] bool try_fetch_file(const std::filesystem::path& address, const Progress& progress);

/// The same for the addresses among `files`, apart from templates, and it throws for one that is missing.
/// Returns what is left of `progress` for the work that follows.
Progress fetch_files(const Paths& files, const Progress& progress);

// These two never use the network.

/// Where `file` is on disk: itself, unless it is an address. The name differs for each version of that.
[[nodiscard]] std::filesystem::path local_copy(const std::filesystem::path& file);

/// Null unless `file` is read by ranges.
[[nodiscard]] std::shared_ptr<const RangeMount> mount_ranges(const std::filesystem::path& file);

} // namespace relievo
