#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// 1234567 as "1,234,567".
[[nodiscard]] std::string with_thousands(std::int64_t number);

/// Changes ASCII letters only.
[[nodiscard]] std::string lower_case(std::string text);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The fields between separators, trimmed. Empty ones count.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// A path as people type or paste it: perhaps with spaces or quotes around it, starting with "~/", or as the
/// file:// address that a file manager copies.
[[nodiscard]] std::filesystem::path typed_path(std::string_view text, const std::filesystem::path& home);

} // namespace relievo
