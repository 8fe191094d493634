// Paths as text, on any system. Use these in place of std::filesystem's lexical functions, which with MinGW
// take the two slashes that start a share, "\\server\share", for one.
#pragma once

#include "core/target_system.hpp"

#include <filesystem>
#include <string>

namespace relievo {

/// In UTF-8 and with forward slashes, as libraries, URLs and scene files have it.
[[nodiscard]] std::string generic_text(const std::filesystem::path& path);

/// Whether it starts at a root, a drive or a share, and so does not depend on the working folder.
[[nodiscard]] bool is_rooted(const std::filesystem::path& path);

/// With no "." and no ".." that can be taken out.
[[nodiscard]] std::filesystem::path normal_path(const std::filesystem::path& path);

/// `name` as seen from `folder`.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& folder,
                                              const std::filesystem::path& name);

/// The name that leads from `folder` to `file`. It is `file` itself if they are on different drives or
/// shares.
[[nodiscard]] std::filesystem::path path_between(const std::filesystem::path& folder,
                                                 const std::filesystem::path& file);

/// With '_' for each character that a file's name cannot have on this system.
[[nodiscard]] std::string as_file_name(std::string text);

} // namespace relievo
