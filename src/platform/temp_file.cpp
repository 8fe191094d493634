#include "platform/temp_file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>
#include <random>

namespace relievo {
namespace {

/// A signal handler can reach only what is static. Only the drafts of an OutputBatch are more.
std::array<std::atomic<const char*>, 32>& temp_file_slots() {
    static constinit std::array<std::atomic<const char*>, 32> slots{};
    return slots;
}

/// With only the calls that a signal handler may make. Another thread may be adding to a folder meanwhile.
void remove_draft(const char* name) {
    for (int round = 0; round < 8 && unlink(name) != 0 && errno == EISDIR && rmdir(name) != 0; ++round) {
        const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        alignas(dirent64) std::array<char, 4096> entries{};
        for (ssize_t length = 0; (length = getdents64(folder, entries.data(), entries.size())) > 0;) {
            for (ssize_t at = 0; at < length;) {
                const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
                unlinkat(folder, entry->d_name, 0);
                at += entry->d_reclen;
            }
        }
        close(folder);
    }
}

void remove_temp_files_and_exit(int number) {
    for (std::atomic<const char*>& slot : temp_file_slots()) {
        if (const char* name = slot.exchange(nullptr)) {
            remove_draft(name);
        }
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, remove_temp_files_and_exit) == SIG_IGN) { // As under nohup.
            std::signal(number, SIG_IGN);
        }
    }
}

} // namespace

TempFile::TempFile(const std::filesystem::path& folder)
    : path_(folder /
            fmt::format(".relievo-{:08x}{:08x}.part", std::random_device{}(), std::random_device{}())) {
    static std::once_flag catching;
    std::call_once(catching, catch_interrupts);
    for (std::atomic<const char*>& slot : temp_file_slots()) {
        if (const char* vacant = nullptr; slot.compare_exchange_strong(vacant, path_.c_str())) {
            slot_ = &slot;
            break;
        }
    }
}

TempFile::~TempFile() {
    remove_draft(path_.c_str());
    // An empty slot means that the handler is reading the name on another thread, and the process is ending.
    while (slot_ != nullptr && slot_->exchange(nullptr) == nullptr) {
        pause();
    }
}

} // namespace relievo
