#include "platform/file_watcher.hpp"

#include "platform/paths.hpp"

#include <algorithm>
#include <utility>

namespace relievo {
namespace {

using namespace std::chrono_literals;

/// Of a path that does not exist: whether it runs through a file.
bool lies_in_archive(const std::filesystem::path& path) {
    std::error_code unreachable;
    return is_regular_file(nearest_existing(path), unreachable);
}

} // namespace

FileWatcher::FileWatcher(Paths files, WatchedCompanions companions, WakeCallback wake)
    : named_(std::move(files)), companions_(std::move(companions)), wake_(std::move(wake)), files_(named_) {
    if (!files_.empty()) {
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

bool FileWatcher::watch() {
    // Folders are watched, since many programs save by putting a new file in the old one's place.
    bool whole = true;
    for (const std::filesystem::path& file : files_) {
        std::error_code missing;
        if (const std::filesystem::path real = canonical_path(file); real.empty()) {
            whole &= lies_in_archive(file);
        } else if (is_directory(real, missing)) {
            names_.emplace(events_.watch(real), "");
        } else {
            names_.emplace(events_.watch(real.parent_path()), real.filename().string());
        }
    }
    return whole;
}

void FileWatcher::report() {
    const std::scoped_lock lock(mutex_);
    changed_at_ = Clock::now();
    wake_();
}

bool FileWatcher::concerns(int folder, std::string_view name, bool written) const {
    return std::any_of(names_.lower_bound({folder, ""}), names_.lower_bound({folder + 1, ""}),
                       [&](const auto& watched) {
                           const std::string& file = watched.second;
                           if (file.empty()) {
                               return name.front() != '.';
                           }
                           return file == name ? written : companions_.beside(file, name);
                       });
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
    const std::stop_callback stopping(stop, [this] { events_.interrupt(); });
    for (bool outdated = false; !stop.stop_requested();) {
        const auto patience = searching_ ? std::optional(500ms) : std::nullopt;
        const FolderEvents::News news =
            events_.wait(outdated ? 200ms : patience, std::bind_front(&FileWatcher::concerns, this));
        const std::size_t watched = names_.size();
        if (news.quiet && std::exchange(outdated, false)) {
            since = std::filesystem::file_time_type::clock::now();
            list_files();
            continue;
        }
        searching_ = news.quiet ? !watch() : searching_ || news.removed;
        if (names_.size() > watched || news.changed) {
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
