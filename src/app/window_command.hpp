#pragma once

#include "cli/command_line.hpp"

namespace relievo {

/// Opens the window on the arguments' files, and returns when it closes.
void run_window(const ParsedArguments& arguments);

} // namespace relievo
