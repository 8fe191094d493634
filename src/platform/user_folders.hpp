#pragma once

#include "platform/process.hpp"

#include <filesystem>

namespace relievo {

[[nodiscard]] std::filesystem::path home_folder();

/// Relievo's own folders for the user's preferences, for what the window remembers, and for what can be made
/// again. They may not exist.
[[nodiscard]] std::filesystem::path config_folder();
[[nodiscard]] std::filesystem::path state_folder();
[[nodiscard]] std::filesystem::path cache_folder();

} // namespace relievo
