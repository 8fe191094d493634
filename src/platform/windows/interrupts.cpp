#include "platform/interrupts.hpp"

#include "platform/file_system.hpp"
#include "platform/windows/win32.hpp"

namespace relievo {

void on_interrupt(void (*last_work)()) {
    static const auto work = last_work;
    const auto handler = [](DWORD /*event*/) -> BOOL {
        work();
        return FALSE; // The next handler ends the process.
    };
    SetConsoleCtrlHandler(handler, TRUE);
}

// Here a handler has a thread of its own, and may call anything.
void remove_draft(const wchar_t* name) {
    for (const std::filesystem::path& file : list_folder(name)) {
        remove_draft(file.c_str());
    }
    if (const std::wstring path = win32::extended(name); DeleteFileW(path.c_str()) == FALSE) {
        RemoveDirectoryW(path.c_str());
    }
}

} // namespace relievo
