#pragma once

#include "core/address.hpp"
#include "core/path_syntax.hpp"
#include "platform/file_system.hpp"
#include "platform/user_folders.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// In any case. `extensions` are in lower case, and parted by spaces: ".tif .tiff".
[[nodiscard]] bool has_extension(const std::filesystem::path& file, std::string_view extensions);

/// Of some addresses, each once.
[[nodiscard]] std::vector<std::string> hosts_of(const Paths& addresses);

/// A path as people type or paste it: perhaps with spaces or quotes around it, starting with "~/", or as the
/// file:// address that a file manager copies. It may be a URL, too.
[[nodiscard]] std::filesystem::path typed_path(std::string_view text,
                                               const std::filesystem::path& home = home_folder());

} // namespace relievo
