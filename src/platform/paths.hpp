#pragma once

#include "core/address.hpp"

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

using Paths = std::vector<std::filesystem::path>;

/// In any case. `extensions` are in lower case, and parted by spaces: ".tif .tiff".
[[nodiscard]] bool has_extension(const std::filesystem::path& file, std::string_view extensions);

/// Of some addresses, each once.
[[nodiscard]] std::vector<std::string> hosts_of(const Paths& addresses);

/// The earliest time there is, for a file that is missing.
[[nodiscard]] std::filesystem::file_time_type time_written(const std::filesystem::path& file);

/// Text that differs once the file has been written or replaced, even if its size and date were kept.
[[nodiscard]] std::string file_stamp(const std::filesystem::path& file);

/// Whether it was written or put in place then or later, whatever its date says.
[[nodiscard]] bool changed_since(const std::filesystem::path& file,
                                 std::chrono::system_clock::time_point time);

/// Why this user may not read `path`, or no error.
[[nodiscard]] std::error_code read_access(const std::filesystem::path& path);

/// The value of an environment variable. Empty if it is not set.
[[nodiscard]] std::filesystem::path environment_path(const char* variable);

[[nodiscard]] std::filesystem::path home_folder();

/// Relievo's own folders for the user's preferences, for what the window remembers, and for what can be made
/// again. They may not exist.
[[nodiscard]] std::filesystem::path config_folder();
[[nodiscard]] std::filesystem::path state_folder();
[[nodiscard]] std::filesystem::path cache_folder();

/// A path as people type or paste it: perhaps with spaces or quotes around it, starting with "~/", or as the
/// file:// address that a file manager copies. It may be a URL, too.
[[nodiscard]] std::filesystem::path typed_path(std::string_view text,
                                               const std::filesystem::path& home = home_folder());

} // namespace relievo
