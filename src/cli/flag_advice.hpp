// Advice on flags that cannot do what the user meant.
#pragma once

#include "cli/command_line.hpp"

namespace relievo {

/// A sentence for each of `arguments.flags` that makes no difference to this command and its output.
[[nodiscard]] std::vector<std::string> idle_flags(std::string_view command, const ParsedArguments& arguments);

/// " Did you mean NAME?" for the one of `names` that `typed` is likeliest a slip for. Empty if none is near.
[[nodiscard]] std::string suggestion_for(std::string_view typed, const std::vector<std::string>& names);

} // namespace relievo
