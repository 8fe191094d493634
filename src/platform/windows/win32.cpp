#include "platform/windows/win32.hpp"

#include "platform/file_system.hpp"

#include <io.h>

#include <bit>

namespace relievo::win32 {

std::wstring wide(std::string_view text) {
    std::wstring result(text.size(), L'\0');
    result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), result.data(),
                                      static_cast<int>(result.size())));
    return result;
}

std::wstring extended(const std::filesystem::path& path) {
    std::wstring full = absolute_path(path).native();
    if (full.empty() || full.starts_with(LR"(\\.\)")) { // A device, such as NUL.
        return full;
    }
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

Handle open(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD flags, DWORD disposition) {
    HANDLE handle = CreateFileW(extended(path).c_str(), access | FILE_READ_ATTRIBUTES, sharing, nullptr,
                                disposition, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

HANDLE handle_of(std::FILE* file) {
    return std::bit_cast<HANDLE>(_get_osfhandle(_fileno(file)));
}

std::chrono::system_clock::time_point time_of(FILETIME time) {
    using namespace std::chrono;
    using Ticks = duration<std::int64_t, std::ratio<1, 10'000'000>>;
    return sys_days(1601y / January / 1) + Ticks(std::bit_cast<std::int64_t>(time));
}

} // namespace relievo::win32
