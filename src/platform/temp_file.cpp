#include "platform/temp_file.hpp"

#include "platform/interrupts.hpp"

#include <fmt/format.h>

#include <array>
#include <mutex>
#include <random>
#include <thread>

namespace relievo {
namespace {

/// A signal handler can reach only what is static. Only the drafts of an OutputBatch are more.
std::array<TempFile::Slot, 32>& temp_file_slots() {
    static constinit std::array<TempFile::Slot, 32> slots{};
    return slots;
}

void remove_temp_files() {
    for (TempFile::Slot& slot : temp_file_slots()) {
        if (const auto* name = slot.exchange(nullptr)) {
            remove_draft(name);
        }
    }
}

} // namespace

TempFile::TempFile(const std::filesystem::path& folder)
    : path_(folder /
            fmt::format(".relievo-{:08x}{:08x}.part", std::random_device{}(), std::random_device{}())) {
    static std::once_flag catching;
    std::call_once(catching, on_interrupt, remove_temp_files);
    for (Slot& slot : temp_file_slots()) {
        if (Slot::value_type vacant = nullptr; slot.compare_exchange_strong(vacant, path_.c_str())) {
            slot_ = &slot;
            break;
        }
    }
}

TempFile::~TempFile() {
    remove_draft(path_.c_str());
    // An empty slot means that the handler is reading the name on another thread, and the process is ending.
    while (slot_ != nullptr && slot_->exchange(nullptr) == nullptr) {
        std::this_thread::sleep_for(std::chrono::seconds(1));
    }
}

} // namespace relievo
