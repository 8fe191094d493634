#include "platform/interrupts.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace relievo {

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

} // namespace relievo
