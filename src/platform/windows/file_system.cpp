#include "platform/file_system.hpp"

#include "core/clock.hpp"
#include "platform/windows/win32.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <bit>
#include <optional>
#include <random>
#include <thread>

namespace relievo {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// In the words of errno where it has them, which are also those of the messages on Linux.
std::error_code last_error() {
    const DWORD code = GetLastError();
    if (code == ERROR_SHARING_VIOLATION) {
        return {static_cast<int>(code), std::system_category()};
    }
    const std::error_condition general =
        std::system_category().default_error_condition(static_cast<int>(code));
    return {general.value(), general.category()};
}

fs::path without_prefix(const std::wstring& path) {
    if (path.starts_with(LR"(\\?\UNC\)")) {
        return L'\\' + path.substr(7);
    }
    return path.starts_with(LR"(\\?\)") ? path.substr(4) : path;
}

std::optional<FILE_BASIC_INFO> times_of(const win32::Handle& file) {
    FILE_BASIC_INFO times{};
    return file && GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof(times)) != FALSE
               ? std::optional(times)
               : std::nullopt;
}

OpenFile as_stream(win32::Handle file) {
    if (!file) {
        errno = last_error().value();
        return {nullptr, std::fclose};
    }
    const int number = _open_osfhandle(std::bit_cast<std::intptr_t>(file.release()), _O_RDWR | _O_BINARY);
    return {_fdopen(number, "r+b"), std::fclose};
}

OVERLAPPED position(std::uint64_t offset) {
    OVERLAPPED at{};
    at.Offset = static_cast<DWORD>(offset);
    at.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    return at;
}

} // namespace

fs::path absolute_path(const fs::path& path) {
    return without_prefix(win32::text_from(
        [&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); }));
}

fs::path canonical_path(const fs::path& path) {
    const win32::Handle file = win32::open(path);
    if (!file) {
        return {};
    }
    const fs::path real = without_prefix(win32::text_from(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); }));
    return real.empty() ? absolute_path(path) : real; // Some virtual drives cannot tell.
}

Paths list_folder(const fs::path& folder) {
    Paths entries;
    WIN32_FIND_DATAW entry{};
    HANDLE search = FindFirstFileW((fs::path(win32::extended(folder)) / "*").c_str(), &entry);
    for (bool found = search != INVALID_HANDLE_VALUE; found; found = FindNextFileW(search, &entry) != FALSE) {
        if (const std::wstring_view name = entry.cFileName; name != L"." && name != L"..") {
            entries.push_back(folder / name);
        }
    }
    FindClose(search);
    return entries;
}

fs::file_time_type time_written(const fs::path& file) {
    const auto times = times_of(win32::open(file));
    return times ? std::chrono::file_clock::from_sys(
                       win32::time_of(std::bit_cast<FILETIME>(times->LastWriteTime)))
                 : fs::file_time_type::min();
}

void touch(const fs::path& path) {
    FILETIME now{};
    GetSystemTimePreciseAsFileTime(&now);
    SetFileTime(win32::open(path, FILE_WRITE_ATTRIBUTES).get(), nullptr, nullptr, &now);
}

std::string file_stamp(const fs::path& file) {
    const win32::Handle handle = win32::open(file);
    const auto times = times_of(handle);
    BY_HANDLE_FILE_INFORMATION facts{};
    return !times || GetFileInformationByHandle(handle.get(), &facts) == FALSE
               ? "missing"
               : fmt::format("{}.{} {}.{} {} {}", facts.nFileIndexHigh, facts.nFileIndexLow,
                             facts.nFileSizeHigh, facts.nFileSizeLow, times->LastWriteTime.QuadPart,
                             times->ChangeTime.QuadPart);
}

bool changed_since(const fs::path& file, std::chrono::system_clock::time_point time) {
    constexpr auto kTick = 16ms; // The clock of file systems lags by up to this.
    const auto times = times_of(win32::open(file));
    return !times || win32::time_of(std::bit_cast<FILETIME>(times->ChangeTime)) + kTick >= time;
}

std::error_code read_access(const fs::path& path) {
    return win32::open(path, FILE_READ_DATA) ? std::error_code() : last_error();
}

bool may_write(const fs::path& path) {
    return win32::open(path, FILE_WRITE_DATA) || GetLastError() == ERROR_SHARING_VIOLATION; // That may pass.
}

std::error_code replace_file(const fs::path& draft, const fs::path& target) {
    // Virus scanners and indexers hold a file open for a moment after each change.
    const auto deadline = Clock::now() + 2s;
    while (MoveFileExW(win32::extended(draft).c_str(), win32::extended(target).c_str(),
                       MOVEFILE_REPLACE_EXISTING) == FALSE) {
        // A target that is open gives "access denied".
        if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) {
            return last_error();
        }
        if (Clock::now() > deadline) {
            return std::make_error_code(std::errc::text_file_busy);
        }
        std::this_thread::sleep_for(20ms);
    }
    return {};
}

OpenFile create_file(const fs::path& file, const fs::path& /*like*/) { // Permissions come from the folder.
    return as_stream(win32::open(file, GENERIC_READ | GENERIC_WRITE, win32::kShareAll, 0, CREATE_NEW));
}

OpenFile create_unnamed_file(const fs::path& folder) {
    const std::string name =
        fmt::format("scratch-{:08x}{:08x}", std::random_device{}(), std::random_device{}());
    return as_stream(win32::open(folder / name, GENERIC_READ | GENERIC_WRITE, win32::kShareAll,
                                 FILE_FLAG_DELETE_ON_CLOSE | FILE_ATTRIBUTE_TEMPORARY, CREATE_NEW));
}

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool write_at(std::FILE* file, std::uint64_t offset, std::span<const std::byte> bytes) {
    OVERLAPPED at = position(offset);
    DWORD count = 0;
    WriteFile(win32::handle_of(file), bytes.data(), static_cast<DWORD>(bytes.size()), &count, &at);
    return count == bytes.size();
}

std::size_t read_at(std::FILE* file, std::uint64_t offset, std::span<std::byte> bytes) {
    OVERLAPPED at = position(offset);
    DWORD count = 0;
    ReadFile(win32::handle_of(file), bytes.data(), static_cast<DWORD>(bytes.size()), &count, &at);
    return count;
}

} // namespace relievo
