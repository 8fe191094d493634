// What std::filesystem cannot do, or with MinGW does wrongly for shares, long paths and times below a second.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace relievo {

using Paths = std::vector<std::filesystem::path>;

[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);

/// The path itself, or the nearest above it that exists.
[[nodiscard]] std::filesystem::path nearest_existing(std::filesystem::path path);

/// Absolute, with links followed. Empty if there is no such file.
[[nodiscard]] std::filesystem::path canonical_path(const std::filesystem::path& path);

/// The same as far as the path exists, and then the rest of it.
[[nodiscard]] std::filesystem::path weakly_canonical_path(const std::filesystem::path& path);

/// What lies directly in it, as far as that can be read, in no order.
[[nodiscard]] Paths list_folder(const std::filesystem::path& folder);

/// The earliest time there is, for a file that is missing.
[[nodiscard]] std::filesystem::file_time_type time_written(const std::filesystem::path& file);

/// Makes that now, for a file or folder, if it can.
void touch(const std::filesystem::path& path);

/// Text that differs once the file has been written or replaced, even if its size and date were kept.
[[nodiscard]] std::string file_stamp(const std::filesystem::path& file);

/// Whether it was written or put in place then or later, whatever its date says.
[[nodiscard]] bool changed_since(const std::filesystem::path& file,
                                 std::chrono::system_clock::time_point time);

/// Why this user may not read `path`, or no error.
[[nodiscard]] std::error_code read_access(const std::filesystem::path& path);

/// Of a file that exists, or of a folder for adding files.
[[nodiscard]] bool may_write(const std::filesystem::path& path);

/// Puts `draft` in the place of `target` in one step.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& draft,
                                           const std::filesystem::path& target);

/// Child processes do not inherit it.
using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// A new file for writing, with the permissions of `like` if that exists. On failure it is null, and errno
/// is set.
[[nodiscard]] OpenFile create_file(const std::filesystem::path& file, const std::filesystem::path& like);

/// For reading and writing. It goes when it is closed, however the process ends. Null on failure.
[[nodiscard]] OpenFile create_unnamed_file(const std::filesystem::path& folder);

/// On failure it is false, and errno is set.
[[nodiscard]] bool flush_to_disk(std::FILE* file);

// These two pass by the stream's buffer, and any number of threads may call them at once.

[[nodiscard]] bool write_at(std::FILE* file, std::uint64_t offset, std::span<const std::byte> bytes);
/// Returns how many bytes it has read.
[[nodiscard]] std::size_t read_at(std::FILE* file, std::uint64_t offset, std::span<std::byte> bytes);

} // namespace relievo
