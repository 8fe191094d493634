#include "app/file_watcher.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace relievo {

FileWatcher::FileWatcher(const Paths& files, Wake wake)
    : events_(inotify_init1(IN_CLOEXEC)), stop_(eventfd(0, EFD_CLOEXEC)) {
    // Folders are watched, since many programs save by putting a new file in the old one's place.
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        const std::filesystem::path real = std::filesystem::canonical(file, missing);
        const bool folder = std::filesystem::is_directory(real, missing);
        names_.emplace(inotify_add_watch(events_, (folder ? real : real.parent_path()).c_str(),
                                         IN_CLOSE_WRITE | IN_MOVED_TO),
                       folder ? "" : real.filename());
    }
    if (events_ >= 0 && stop_ >= 0 && !files.empty()) {
        thread_ = std::jthread([this, wake = std::move(wake)] { listen(wake); });
    }
}

FileWatcher::~FileWatcher() {
    eventfd_write(stop_, 1);
    thread_ = {};
    close(events_);
    close(stop_);
}

void FileWatcher::listen(const Wake& wake) {
    std::array<char, 16384> buffer{};
    std::array<pollfd, 2> sources{{{events_, POLLIN, 0}, {stop_, POLLIN, 0}}};
    while (sources[1].revents == 0) {
        const bool ready = poll(sources.data(), sources.size(), -1) > 0 && sources[0].revents != 0;
        const ssize_t length = ready ? read(events_, buffer.data(), buffer.size()) : 0;
        inotify_event event{};
        for (ssize_t at = 0; at < length; at += static_cast<ssize_t>(sizeof(event) + event.len)) {
            std::memcpy(&event, &buffer.at(at), sizeof(event));
            const std::string_view name = event.len > 0 ? &buffer.at(at + sizeof(event)) : ".";
            const auto [first, last] = names_.equal_range(event.wd);
            if (std::any_of(first, last, [&](const auto& each) {
                    return each.second.empty() ? !name.starts_with('.') : each.second == name;
                })) {
                const std::scoped_lock lock(mutex_);
                changed_at_ = Clock::now();
                wake();
            }
        }
    }
}

bool FileWatcher::take_change() {
    constexpr Milliseconds kQuietTime(250);
    const std::scoped_lock lock(mutex_);
    return changed_at_ && Clock::now() - *changed_at_ > kQuietTime &&
           std::exchange(changed_at_, std::nullopt);
}

bool FileWatcher::pending() const {
    const std::scoped_lock lock(mutex_);
    return changed_at_.has_value();
}

} // namespace relievo
