#pragma once

#include <filesystem>

namespace relievo {

/// Has `last_work` called if Ctrl+C, a hang-up or a request to terminate ends the process. It may do only
/// what a signal handler may.
void on_interrupt(void (*last_work)());

/// Removes a file, or a folder of files to which another thread may be adding. A signal handler may call it.
void remove_draft(const std::filesystem::path::value_type* name);

} // namespace relievo
