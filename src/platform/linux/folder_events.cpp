#include "platform/folder_events.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace relievo {
namespace {

constexpr std::uint32_t kWritten = IN_CLOSE_WRITE | IN_MOVED_TO;
constexpr std::uint32_t kGone = IN_DELETE | IN_MOVED_FROM | IN_MOVE_SELF;

} // namespace

struct FolderEvents::Native {
    int events = inotify_init1(IN_CLOEXEC);
    int interruption = eventfd(0, EFD_CLOEXEC);
};

FolderEvents::FolderEvents() : native_(std::make_unique<Native>()) {}

FolderEvents::~FolderEvents() {
    close(native_->events);
    close(native_->interruption);
}

int FolderEvents::watch(const std::filesystem::path& folder) {
    return inotify_add_watch(native_->events, folder.c_str(), kWritten | kGone | IN_CREATE);
}

FolderEvents::News FolderEvents::wait(std::optional<std::chrono::milliseconds> timeout,
                                      const Filter& matters) {
    if (native_->interruption < 0) { // Nothing could end the wait.
        throw std::system_error(std::make_error_code(std::errc::too_many_files_open));
    }
    std::array<pollfd, 2> sources{{{native_->events, POLLIN, 0}, {native_->interruption, POLLIN, 0}}};
    News news{.quiet = poll(sources.data(), sources.size(),
                            timeout ? static_cast<int>(timeout->count()) : -1) == 0};
    std::array<char, 16384> buffer{};
    const ssize_t length = sources[0].revents != 0 ? read(native_->events, buffer.data(), buffer.size()) : 0;
    inotify_event event{};
    for (ssize_t at = 0; at < length; at += static_cast<ssize_t>(sizeof(event) + event.len)) {
        std::memcpy(&event, &buffer.at(at), sizeof(event));
        const bool file_begun = (event.mask & (IN_CREATE | IN_ISDIR)) == IN_CREATE;
        news.removed |= (event.mask & kGone) != 0;
        news.changed |= event.len > 0 && !file_begun &&
                        matters(event.wd, &buffer.at(at + sizeof(event)), (event.mask & kWritten) != 0);
    }
    return news;
}

void FolderEvents::interrupt() {
    eventfd_write(native_->interruption, 1);
}

} // namespace relievo
