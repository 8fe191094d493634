#include "platform/interrupts.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string_view>

namespace relievo {
namespace {

/// It calls only what a signal handler may. Other threads may still be adding files, so it takes some rounds.
void remove_tree(int parent, const char* name) {
    for (int round = 0; round < 8 && unlinkat(parent, name, 0) != 0 && errno == EISDIR &&
                        unlinkat(parent, name, AT_REMOVEDIR) != 0;
         ++round) {
        const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        alignas(dirent64) std::array<char, 1024> entries{};
        for (ssize_t length = 0; (length = getdents64(folder, entries.data(), entries.size())) > 0;) {
            for (ssize_t at = 0; at < length;) {
                const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
                if (const std::string_view own = entry->d_name; own != "." && own != "..") {
                    remove_tree(folder, entry->d_name);
                }
                at += entry->d_reclen;
            }
        }
        close(folder);
    }
}

} // namespace

void on_interrupt(void (*last_work)()) {
    static const auto work = last_work; // A signal handler can reach only what is static.
    const auto handler = [](int number) {
        work();
        std::signal(number, SIG_DFL);
        std::raise(number);
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, handler) == SIG_IGN) { // As under nohup.
            std::signal(number, SIG_IGN);
        }
    }
}

void remove_draft(const char* name) {
    remove_tree(AT_FDCWD, name);
}

} // namespace relievo
