#include "platform/folder_events.hpp"

#include "platform/windows/win32.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <set>

namespace relievo {

/// A folder whose changes go to a completion port, under the folder's number.
class FolderWatch {
public:
    FolderWatch(const std::filesystem::path& folder, HANDLE port, int number)
        : path_(folder),
          folder_(win32::open(folder, FILE_LIST_DIRECTORY, win32::kShareAll, FILE_FLAG_OVERLAPPED)) {
        if (folder_) {
            CreateIoCompletionPort(folder_.get(), port, number, 0);
        }
    }

    ~FolderWatch() {
        // Windows writes to the request until it has ended.
        if (DWORD bytes = 0; folder_ && CancelIoEx(folder_.get(), &request_) != FALSE) {
            GetOverlappedResult(folder_.get(), &request_, &bytes, TRUE);
        }
    }

    FolderWatch(const FolderWatch&) = delete;
    FolderWatch& operator=(const FolderWatch&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Asks for the next changes. False if the folder has gone.
    [[nodiscard]] bool listen() {
        constexpr DWORD kChanges = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                                   FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
        return folder_ && ReadDirectoryChangesW(folder_.get(), buffer_.data(), sizeof(buffer_), FALSE,
                                                kChanges, nullptr, &request_, nullptr) != FALSE;
    }

    /// Calls `take` with the name and the FILE_ACTION of each change that has been reported.
    void read(const auto& take) const {
        constexpr std::size_t kNameOffset = offsetof(FILE_NOTIFY_INFORMATION, FileName);
        for (std::size_t at = 0, step = 1; step != 0; at += step) {
            FILE_NOTIFY_INFORMATION change{}; // Copied, since Wine does not align them.
            std::memcpy(&change, &buffer_.at(at), kNameOffset);
            std::wstring name(change.FileNameLength / sizeof(wchar_t), L'\0');
            std::memcpy(name.data(), &buffer_.at(at + kNameOffset), change.FileNameLength);
            take(name, change.Action);
            step = change.NextEntryOffset;
        }
    }

private:
    std::filesystem::path path_;
    win32::Handle folder_;
    OVERLAPPED request_{};
    alignas(DWORD) std::array<std::byte, 8192> buffer_{};
};

namespace {

/// Windows does not report closing. For the instant that this takes, nobody could start to write.
bool is_being_written(const std::filesystem::path& file) {
    return !win32::open(file, FILE_READ_DATA, FILE_SHARE_READ | FILE_SHARE_DELETE) &&
           GetLastError() == ERROR_SHARING_VIOLATION;
}

} // namespace

struct FolderEvents::Native {
    win32::Handle port{CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 1)};
    std::map<int, FolderWatch> folders;
    std::map<std::filesystem::path, int> numbers;
    int last_number = 0;
    std::set<std::filesystem::path> being_written;
};

FolderEvents::FolderEvents() : native_(std::make_unique<Native>()) {}

FolderEvents::~FolderEvents() = default;

int FolderEvents::watch(const std::filesystem::path& folder) {
    int& number = native_->numbers[folder];
    if (!native_->folders.contains(number)) {
        number = ++native_->last_number;
        if (!native_->folders.try_emplace(number, folder, native_->port.get(), number)
                 .first->second.listen()) {
            native_->folders.erase(number);
            return -1;
        }
    }
    return number;
}

FolderEvents::News FolderEvents::wait(std::optional<std::chrono::milliseconds> timeout,
                                      const Filter& matters) {
    constexpr DWORD kWritersPauseMs = 200;
    auto& [port, folders, numbers, last_number, being_written] = *native_;
    const DWORD patience_ms = timeout ? static_cast<DWORD>(timeout->count()) : INFINITE;
    DWORD bytes = 0;
    ULONG_PTR key = 0;
    OVERLAPPED* request = nullptr;
    const bool succeeded =
        GetQueuedCompletionStatus(port.get(), &bytes, &key, &request,
                                  being_written.empty() ? patience_ms : kWritersPauseMs) != FALSE;
    if (!succeeded && request == nullptr) {
        const bool idle = being_written.empty();
        return {.quiet = idle, .changed = std::erase_if(being_written, std::not_fn(is_being_written)) > 0};
    }
    const auto found = folders.find(static_cast<int>(key));
    if (found == folders.end()) {
        return {};
    }
    News news;
    const auto take = [&, number = found->first](const std::filesystem::path& name, DWORD action) {
        const std::filesystem::path file = found->second.path() / name;
        std::error_code missing;
        if (action == FILE_ACTION_REMOVED || action == FILE_ACTION_RENAMED_OLD_NAME) {
            news.removed = true;
            news.changed |= matters(number, name.string(), false);
        } else if (is_directory(file, missing)) {
            news.changed |= action != FILE_ACTION_MODIFIED && matters(number, name.string(), false);
        } else if (matters(number, name.string(), true)) {
            native_->being_written.insert(file);
        }
    };
    if (succeeded && bytes > 0) {
        found->second.read(take);
    }
    if (!succeeded || !found->second.listen()) { // Closing it lets its removal finish.
        folders.erase(found);
        news.removed = true;
    }
    return news;
}

void FolderEvents::interrupt() {
    PostQueuedCompletionStatus(native_->port.get(), 0, 0, nullptr);
}

} // namespace relievo
