#include "platform/file_watcher.hpp"

#include "platform/paths.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ranges>

namespace relievo {
namespace {

constexpr std::uint32_t kWritten = IN_CLOSE_WRITE | IN_MOVED_TO;
constexpr std::uint32_t kGone = IN_DELETE | IN_MOVED_FROM | IN_MOVE_SELF;

} // namespace

FileWatcher::FileWatcher(Paths files, WakeCallback wake)
    : files_(std::move(files)), events_(inotify_init1(IN_CLOEXEC)), stop_(eventfd(0, EFD_CLOEXEC)) {

    if (events_ >= 0 && stop_ >= 0 && !files_.empty()) {
        thread_ = std::jthread([this, since = std::filesystem::file_time_type::clock::now(),
                                wake = std::move(wake)] { listen(since, wake); });
    }
}

FileWatcher::~FileWatcher() {
    eventfd_write(stop_, 1);
    thread_ = {};
    close(events_);
    close(stop_);
}

bool FileWatcher::watch() {
    // Folders are watched, since many programs save by putting a new file in the old one's place.
    decltype(names_) names;
    for (const std::filesystem::path& file : files_) {
        std::error_code missing;
        const std::filesystem::path real = std::filesystem::canonical(file, missing);
        if (missing) {
            return false;
        }
        const bool folder = std::filesystem::is_directory(real, missing);
        names.emplace(
            inotify_add_watch(events_, (folder ? real : real.parent_path()).c_str(), kWritten | kGone),
            folder ? "" : real.filename());
    }
    names_ = std::move(names);
    return true;
}

void FileWatcher::listen(std::filesystem::file_time_type since, const WakeCallback& wake) {
    const auto report = [&] {
        const std::scoped_lock lock(mutex_);
        changed_at_ = Clock::now();
        wake();
    };
    std::array<char, 16384> buffer{};
    std::array<pollfd, 2> sources{{{events_, POLLIN, 0}, {stop_, POLLIN, 0}}};
    // A file that has gone may come back in a new folder of the same name, which only looking can find.
    bool searching = !watch();
    const auto written_meanwhile = [&](std::filesystem::file_time_type written) {
        return written > since && written <= std::filesystem::file_time_type::clock::now();
    };
    if (std::ranges::any_of(files_, written_meanwhile, time_written)) {
        report();
    }
    while (sources[1].revents == 0) {
        if (poll(sources.data(), sources.size(), searching ? 500 : -1) == 0) {
            const auto before = names_;
            searching = !watch();
            if (names_ != before) {
                report();
            }
        }
        const ssize_t length = sources[0].revents != 0 ? read(events_, buffer.data(), buffer.size()) : 0;
        inotify_event event{};
        for (ssize_t at = 0; at < length; at += static_cast<ssize_t>(sizeof(event) + event.len)) {
            std::memcpy(&event, &buffer.at(at), sizeof(event));
            const std::string name = event.len > 0 ? &buffer.at(at + sizeof(event)) : ".";
            searching |= (event.mask & kGone) != 0;
            if ((event.mask & kWritten) != 0 &&
                (names_.contains({event.wd, name}) || (names_.contains({event.wd, ""}) && name[0] != '.'))) {
                report();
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
