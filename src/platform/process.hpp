// Facts about this process, and its use of memory.
#pragma once

#include "core/clock.hpp"

#include <filesystem>

namespace relievo {

/// Includes loading the libraries, which main() cannot see. The kernel counts in ticks, usually of 10 ms.
[[nodiscard]] Milliseconds time_since_process_start();

[[nodiscard]] std::filesystem::path program_file();

[[nodiscard]] long peak_resident_mib();

[[nodiscard]] bool stderr_is_terminal();

/// Makes all threads allocate from one heap, since each heap keeps its own peak. Call it before any thread
/// starts.
void share_one_heap();

/// Gives freed memory back to the system.
void release_free_memory();

} // namespace relievo
