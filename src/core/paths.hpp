#pragma once

#include <filesystem>
#include <string_view>

namespace relievo {

/// In any case. `extensions` are in lower case, and parted by spaces: ".tif .tiff".
[[nodiscard]] bool has_extension(const std::filesystem::path& file, std::string_view extensions);

/// The earliest time there is, for a file that is missing.
[[nodiscard]] std::filesystem::file_time_type time_written(const std::filesystem::path& file);

[[nodiscard]] std::filesystem::path home_folder();

/// A path as people type or paste it: perhaps with spaces or quotes around it, starting with "~/", or as the
/// file:// address that a file manager copies.
[[nodiscard]] std::filesystem::path typed_path(std::string_view text,
                                               const std::filesystem::path& home = home_folder());

} // namespace relievo
