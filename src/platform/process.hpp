// This process: how it starts and fails, facts about it, and its use of memory.
#pragma once

#include "core/clock.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace relievo {

/// Readies the terminal and the libraries' environment. Make one first thing in main().
class ProcessSetup {
public:
    ProcessSetup();
    ProcessSetup(const ProcessSetup&) = delete;
    ProcessSetup& operator=(const ProcessSetup&) = delete;
    ~ProcessSetup() { undo_(); }

private:
    std::function<void()> undo_ = [] {}; ///< A terminal outlives the program.
};

/// On standard error or, where a program that was double-clicked has none, in a message box.
void report_failure(const std::string& message);

/// Includes loading the libraries, which main() cannot see. Linux counts in ticks, usually of 10 ms.
[[nodiscard]] Milliseconds time_since_process_start();

/// The value of an environment variable. Empty if it is not set.
[[nodiscard]] std::filesystem::path environment_path(const char* variable);

/// The languages that the user reads, the best first, as tags or as names of locales.
[[nodiscard]] std::vector<std::string> system_languages();

[[nodiscard]] std::filesystem::path program_file();

/// The folder of a library's data, such as "proj", if it came with the program. Otherwise empty.
[[nodiscard]] std::filesystem::path bundled_data(std::string_view library);

[[nodiscard]] int peak_resident_mib();

[[nodiscard]] bool stderr_is_terminal();

/// Makes all threads allocate from one heap, since each heap keeps its own peak. Call it before any thread
/// starts.
void share_one_heap();

/// Gives freed memory back to the system.
void release_free_memory();

} // namespace relievo
