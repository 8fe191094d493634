#include "platform/temp_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>
#include <random>

namespace relievo {
namespace {

/// A signal handler can reach only what is static. An export has five drafts at most.
std::array<std::atomic<const char*>, 32>& temp_file_slots() {
    static constinit std::array<std::atomic<const char*>, 32> slots{};
    return slots;
}

void remove_temp_files_and_exit(int number) {
    for (std::atomic<const char*>& slot : temp_file_slots()) {
        if (const char* name = slot.exchange(nullptr)) {
            unlink(name);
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
    : path_(folder / fmt::format(".relievo-{:08x}.part", std::random_device{}())) {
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
    unlink(path_.c_str());
    // An empty slot means that the handler is reading the name on another thread, and the process is ending.
    while (slot_ != nullptr && slot_->exchange(nullptr) == nullptr) {
        pause();
    }
}

} // namespace relievo
