#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace relievo::win32 {

struct CloseHandle {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
/// Null where Windows gives INVALID_HANDLE_VALUE.
using Handle = std::unique_ptr<void, CloseHandle>;

/// With this sharing, other programs may write, rename and delete a file while it is open.
inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// From UTF-8.
[[nodiscard]] std::wstring wide(std::string_view text);

/// The "\\?\" form, which has no limit of 260 characters.
[[nodiscard]] std::wstring extended(const std::filesystem::path& path);

/// A file or folder. With no `access`, it stands in nobody's way.
[[nodiscard]] Handle open(const std::filesystem::path& path, DWORD access = 0, DWORD sharing = kShareAll,
                          DWORD flags = 0, DWORD disposition = OPEN_EXISTING);

[[nodiscard]] HANDLE handle_of(std::FILE* file);

[[nodiscard]] std::chrono::system_clock::time_point time_of(FILETIME time);

/// What a function writes into a buffer. It is given the buffer and its size, and returns the text's length.
[[nodiscard]] std::wstring text_from(const auto& function) {
    std::wstring text(32'768, L'\0'); // The most that a path or a variable can have.
    const std::size_t length = function(text.data(), static_cast<DWORD>(text.size()));
    return text.substr(0, length < text.size() ? length : 0);
}

} // namespace relievo::win32
