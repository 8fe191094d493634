// A path here may run through archives as if they were folders: "tiles.zip/north.tar.gz/a.asc". An address
// stands for its local_copy(), so fetch it first.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace relievo {

enum class Archive : std::uint8_t {
    None,
    Zip,        ///< Read where it lies.
    Sequential, ///< Read from its copy in the cache: see unpack().
};

/// Within another archive, only a file with one of these extensions is taken for one.
inline constexpr std::string_view kArchiveExtensions = ".zip .gz .tgz .tar .bz2 .tbz2 .xz .txz .zst .7z";

[[nodiscard]] Archive archive_kind(const std::filesystem::path& file);

/// The outermost archive that `file` runs through, or an empty path.
[[nodiscard]] std::filesystem::path archive_of(const std::filesystem::path& file);

/// What GDAL calls a folder, or an archive of that kind as a folder.
[[nodiscard]] std::string gdal_folder_name(const std::filesystem::path& path, Archive kind);

/// What GDAL calls the file. Absolute, because GDAL reads a prefix such as "NETCDF:" as an instruction.
[[nodiscard]] std::string gdal_name(const std::filesystem::path& path);

} // namespace relievo
