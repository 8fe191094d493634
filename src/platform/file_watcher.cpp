#include "platform/file_watcher.hpp"

#include "platform/paths.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace relievo {
namespace {

constexpr std::uint32_t kWritten = IN_CLOSE_WRITE | IN_MOVED_TO;
constexpr std::uint32_t kGone = IN_DELETE | IN_MOVED_FROM | IN_MOVE_SELF;

} // namespace

FileWatcher::FileWatcher(Paths files, WatchedCompanions companions, WakeCallback wake)
    : named_(std::move(files)), companions_(std::move(companions)), wake_(std::move(wake)),
      events_(inotify_init1(IN_CLOEXEC)), stop_(eventfd(0, EFD_CLOEXEC)), files_(named_) {
    if (events_ >= 0 && stop_ >= 0 && !files_.empty()) {
        thread_ = std::jthread(
            [this, since = std::filesystem::file_time_type::clock::now()](const std::stop_token& stop) {
                try {
                    listen(since, stop);
                } catch (const std::exception&) {
                    return; // It was cancelled, or it cannot watch.
                }
            });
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
    bool whole = true;
    for (const std::filesystem::path& file : files_) {
        std::error_code missing;
        const std::filesystem::path real = std::filesystem::canonical(file, missing);
        whole &= !missing || missing == std::errc::not_a_directory; // That one is within an archive.
        if (!missing) {
            const bool folder = std::filesystem::is_directory(real, missing);
            names_.emplace(inotify_add_watch(events_, (folder ? real : real.parent_path()).c_str(),
                                             kWritten | kGone | IN_CREATE),
                           folder ? "" : real.filename());
        }
    }
    return whole;
}

void FileWatcher::report() {
    const std::scoped_lock lock(mutex_);
    changed_at_ = Clock::now();
    wake_();
}

bool FileWatcher::concerns(int folder, std::string_view name, std::uint32_t what) const {
    const bool written = (what & kWritten) != 0;
    if (name.empty() || ((what & IN_CREATE) != 0 && (what & IN_ISDIR) == 0)) {
        return false;
    }
    return std::any_of(names_.lower_bound({folder, ""}), names_.lower_bound({folder + 1, ""}),
                       [&](const auto& watched) {
                           const std::string& file = watched.second;
                           if (file.empty()) {
                               return name.front() != '.';
                           }
                           return file == name ? written : companions_.beside(file, name);
                       });
}

bool FileWatcher::read_events() {
    std::array<char, 16384> buffer{};
    const ssize_t length = read(events_, buffer.data(), buffer.size());
    bool changed = false;
    inotify_event event{};
    for (ssize_t at = 0; at < length; at += static_cast<ssize_t>(sizeof(event) + event.len)) {
        std::memcpy(&event, &buffer.at(at), sizeof(event));
        searching_ |= (event.mask & kGone) != 0;
        changed |= concerns(event.wd, event.len > 0 ? &buffer.at(at + sizeof(event)) : "", event.mask);
    }
    return changed;
}

void FileWatcher::listen(std::filesystem::file_time_type since, const std::stop_token& stop) {
    const auto list_files = [&] {
        files_ = companions_.list(Progress(stop));
        std::ranges::copy(named_, std::back_inserter(files_));
        searching_ = !watch();
        const auto written_meanwhile = [&](std::filesystem::file_time_type written) {
            return written > since && written <= std::filesystem::file_time_type::clock::now();
        };
        if (std::ranges::any_of(files_, written_meanwhile, time_written)) {
            report();
        }
    };
    watch();
    list_files();
    std::array<pollfd, 2> sources{{{events_, POLLIN, 0}, {stop_, POLLIN, 0}}};
    for (bool outdated = false; sources[1].revents == 0;) {
        const int patience_ms = searching_ ? 500 : -1;
        const bool quiet = poll(sources.data(), sources.size(), outdated ? 200 : patience_ms) == 0;
        const std::size_t watched = names_.size();
        if (quiet && std::exchange(outdated, false)) {
            since = std::filesystem::file_time_type::clock::now();
            list_files();
            continue;
        }
        searching_ = quiet ? !watch() : searching_;
        if (names_.size() > watched || (sources[0].revents != 0 && read_events())) {
            outdated = true;
            report();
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
