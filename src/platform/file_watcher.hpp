#pragma once

#include "core/tasks/job.hpp"
#include "platform/folder_events.hpp"
#include "platform/paths.hpp"

#include <mutex>
#include <set>

namespace relievo {

/// What else is read with some files.
struct WatchedCompanions {
    /// More files, and folders. It is called on the watcher's thread, at the start and after each change.
    std::function<Paths(const Progress&)> list;
    /// Whether a file of this name beside `file` counts, whether or not there is one yet.
    std::function<bool(const std::filesystem::path& file, std::string_view name)> beside;
};

/// Tells when some files have been written and closed, or replaced. It costs nothing while they have not.
class FileWatcher {
public:
    /// For a folder, any file directly in it counts, and so does its removal. A file that is missing is
    /// reported when it appears. With no way to watch, nothing is ever reported.
    FileWatcher(Paths files, WatchedCompanions companions, WakeCallback wake);

    /// True, once, when the writing has been over for a moment.
    [[nodiscard]] bool take_change();
    /// Whether take_change() will come true with no more writing.
    [[nodiscard]] bool pending() const;

private:
    /// Watches the folders that now hold the files. False if one is missing.
    bool watch();
    void listen(std::filesystem::file_time_type since, const std::stop_token& stop);
    [[nodiscard]] bool concerns(int folder, std::string_view name, bool written) const;
    void report();

    Paths named_;
    WatchedCompanions companions_;
    WakeCallback wake_;
    FolderEvents events_;
    // These three are the thread's.
    Paths files_;
    std::set<std::pair<int, std::string>> names_; ///< By the folder's watch. Empty for any.
    bool searching_ =
        false; ///< A file that has gone may come back in a new folder, which only looking can find.
    mutable std::mutex mutex_;
    std::optional<Clock::time_point> changed_at_;
    std::jthread thread_;
};

} // namespace relievo
