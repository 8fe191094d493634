#pragma once

#include "core/languages.hpp"

#include <vector>

namespace relievo {

/// Those that --language offers.
[[nodiscard]] std::vector<std::string> language_tags();

/// That of a call: English if a program is to read its output, or else that of --language or of the system.
/// It must be known before the call is parsed, since parsing makes messages.
[[nodiscard]] const Language& language_for(std::span<const std::string> words);

} // namespace relievo
