#pragma once

#include "core/translation.hpp"
#include "platform/paths.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

// A path here may run through archives as if they were folders: "tiles.zip/north.tar.gz/a.asc". An address
// stands for its local_copy(), so fetch it first.

namespace relievo {

inline constexpr std::string_view kCutShort = N_("the file is cut short");

/// What GDAL calls the file. Absolute, because GDAL reads a prefix such as "NETCDF:" as an instruction.
[[nodiscard]] std::string gdal_name(const std::filesystem::path& path);

/// Throws unless `path` is a folder, an address, or a local file that can be read and is not empty.
void require_readable(const std::filesystem::path& path);

/// Whether its extension is that of a file which describes or accompanies a raster.
[[nodiscard]] bool is_sidecar(const std::filesystem::path& file);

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

/// The file beside `file` with its stem and `extension` (".prj") in either case, or else an empty path.
[[nodiscard]] std::filesystem::path sidecar(const std::filesystem::path& file, const std::string& extension);

/// A file open for reading, by one thread.
class InputFile {
public:
    explicit InputFile(std::filesystem::path file);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Fills `bytes`, or throws.
    void read(std::uint64_t offset, std::span<char> bytes) const;
    /// Fewer bytes if the file ends sooner.
    [[nodiscard]] std::string start(std::size_t max_bytes) const;

private:
    class Handle;

    std::filesystem::path path_;
    std::uint64_t size_ = 0;
    std::shared_ptr<Handle> handle_;
};

} // namespace relievo
