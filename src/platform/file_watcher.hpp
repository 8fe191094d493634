#pragma once

#include "core/tasks/job.hpp"
#include "platform/paths.hpp"

#include <mutex>
#include <set>

namespace relievo {

/// Tells when some files have been written and closed, or replaced. It costs nothing while they have not.
class FileWatcher {
public:
    /// For a folder, any file directly in it counts. One that is missing is reported when it appears. With no
    /// way to
    /// watch, nothing is ever reported.
    FileWatcher(Paths files, WakeCallback wake);
    ~FileWatcher();
    FileWatcher(const FileWatcher&) = delete;
    FileWatcher& operator=(const FileWatcher&) = delete;

    /// True, once, when the writing has been over for a moment.
    [[nodiscard]] bool take_change();
    /// Whether take_change() will come true with no more writing.
    [[nodiscard]] bool pending() const;

private:
    /// Watches the folders that now hold the files. False, with no change, if a file is missing.
    bool watch();
    void listen(std::filesystem::file_time_type since, const WakeCallback& wake);

    Paths files_;
    int events_;
    int stop_;
    std::set<std::pair<int, std::string>> names_; ///< By the folder's watch. Empty for any.
    mutable std::mutex mutex_;
    std::optional<Clock::time_point> changed_at_;
    std::jthread thread_;
};

} // namespace relievo
