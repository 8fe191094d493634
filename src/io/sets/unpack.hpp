// Archives that can be read only from start to end, unlike zip, are unpacked once into the cache.
#pragma once

#include "core/tasks/progress.hpp"
#include "io/input_file.hpp"

namespace relievo {

inline constexpr std::size_t kArchiveSignatureBytes = 262;

/// Whether a file that starts so is tar or 7z, or is compressed with gzip, bzip2, xz or zstd.
[[nodiscard]] bool needs_unpacking(std::string_view start);

/// The folder in the cache that holds, or would hold, what is in the archive as it is now.
[[nodiscard]] std::filesystem::path unpacked_folder(const std::filesystem::path& file);

/// Fills that folder unless it is there and intact. A lone compressed file becomes one without its last
/// extension, with copies of its sidecars. Throws if the archive is damaged or past a limit.
void unpack(const std::filesystem::path& archive, const Progress& progress);

} // namespace relievo
