#include "platform/process.hpp"

#include "platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <psapi.h>
#include <shlobj.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace relievo {
namespace {

/// True of relievo.exe, and not of relievo.com, for which a message box would hold up a script.
bool has_no_console() {
    const auto* image = reinterpret_cast<const std::byte*>(GetModuleHandleW(nullptr));
    const auto* start = reinterpret_cast<const IMAGE_DOS_HEADER*>(image);
    return reinterpret_cast<const IMAGE_NT_HEADERS*>(image + start->e_lfanew)->OptionalHeader.Subsystem ==
           IMAGE_SUBSYSTEM_WINDOWS_GUI;
}

} // namespace

ProcessSetup::ProcessSetup() {
    // Output is the same bytes as on Linux: UTF-8, with line feeds and the escapes of a progress line.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    GetConsoleMode(console, &mode);
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    undo_ = [console, mode, code_page = GetConsoleOutputCP()] {
        SetConsoleMode(console, mode);
        SetConsoleOutputCP(code_page);
    };
    SetConsoleOutputCP(CP_UTF8);
    if (_fileno(stderr) < 0) { // relievo.exe has no console, and a write that fails would be an error.
        std::freopen("NUL", "wb", stderr);
    }
    // A double click starts it in its own folder, which is no place to look for terrain or to save.
    if (std::error_code unknown; __argc == 1 && equivalent(program_file().parent_path(), ".", unknown)) {
        std::array<wchar_t, MAX_PATH> documents{};
        SHGetFolderPathW(nullptr, CSIDL_PERSONAL, nullptr, SHGFP_TYPE_CURRENT, documents.data());
        SetCurrentDirectoryW(documents.data());
    }
    // Text is set as on Linux, in the typefaces that came along.
    _putenv_s("PANGOCAIRO_BACKEND", "fontconfig");
    _wputenv_s(L"FONTCONFIG_FILE", (bundled_data("fonts") / "fonts.conf").c_str());
}

void report_failure(const std::string& message) {
    if (has_no_console() && _isatty(_fileno(stderr)) != 0) { // Unless it is redirected to a pipe or a file.
        MessageBoxW(nullptr, win32::wide(message).c_str(), L"Relievo", MB_OK | MB_ICONERROR);
    }
    std::fprintf(stderr, "relievo: %s\n", message.c_str());
}

Milliseconds time_since_process_start() {
    FILETIME start{};
    FILETIME unused{};
    GetProcessTimes(GetCurrentProcess(), &start, &unused, &unused, &unused);
    return std::chrono::system_clock::now() - win32::time_of(start);
}

std::filesystem::path environment_path(const char* variable) {
    return win32::text_from([name = win32::wide(variable)](wchar_t* text, DWORD size) {
        return GetEnvironmentVariableW(name.c_str(), text, size);
    });
}

std::vector<std::string> system_languages() {
    std::array<char, LOCALE_NAME_MAX_LENGTH> tag{};
    GetLocaleInfoA(GetUserDefaultUILanguage(), LOCALE_SNAME, tag.data(), tag.size());
    return {tag.data()};
}

std::filesystem::path program_file() {
    const std::filesystem::path running =
        win32::text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
    return std::filesystem::path(running).replace_extension(".exe"); // relievo.com is the same program.
}

std::filesystem::path bundled_data(std::string_view library) {
    return program_file().parent_path() / "share" / library;
}

int peak_resident_mib() {
    PROCESS_MEMORY_COUNTERS memory{};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof(memory));
    return static_cast<int>(memory.PeakWorkingSetSize >> 20U);
}

bool stderr_is_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != FALSE;
}

void share_one_heap() {} // They do so already.

void release_free_memory() {
    _heapmin();
}

} // namespace relievo
