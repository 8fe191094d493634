#pragma once

#include "core/tasks/parallel.hpp"
#include "io/import_error.hpp"
#include "io/open_raster.hpp"
#include "io/sets/left_out.hpp"

#include <algorithm>
#include <atomic>

namespace relievo {

/// One of several files, which may fail without failing the others.
template <class Result>
struct Attempt {
    std::filesystem::path file;
    std::unique_ptr<Raster> raster;
    std::optional<ImportError> failure;
    Result result; ///< Whatever the caller makes of it.
};

/// Runs `step(attempt, progress)` on each that has not failed yet, several at a time, and keeps what it
/// throws.
template <class Result>
void try_each(std::vector<Attempt<Result>>& attempts, const Progress& progress, const auto& step) {
    std::atomic<int> done = 0;
    const auto try_one = [&](int i) {
        try {
            if (!attempts[i].failure) {
                step(attempts[i], attempts.size() == 1 ? progress : progress.silent());
            }
        } catch (const ImportError& error) {
            attempts[i].failure = error;
        } catch (const FileError& error) {
            attempts[i].failure = ImportError(error);
        }
        progress.report(++done / static_cast<double>(attempts.size()));
    };
    parallel_for(static_cast<int>(attempts.size()), try_one, kMaxScanThreads);
}

/// Says in `notes` why each failure is left out and drops it, unless all have failed: then it throws.
template <class Result>
void drop_failures(std::vector<Attempt<Result>>& attempts, Topic topic, ImportNotes& notes) {
    Paths sound;
    std::vector<ImportError> failures;
    for (const Attempt<Result>& attempt : attempts) {
        if (attempt.failure) {
            failures.push_back(*attempt.failure);
        } else {
            sound.push_back(attempt.file);
        }
    }
    report_failures(failures, sound, topic, notes);
    std::erase_if(attempts, [](const Attempt<Result>& attempt) { return attempt.failure.has_value(); });
}

/// With their headers read.
template <class Result>
[[nodiscard]] std::vector<Attempt<Result>> open_each(const Paths& files, const RasterOpener& opener,
                                                     const Progress& progress) {
    std::vector<Attempt<Result>> attempts;
    for (const std::filesystem::path& file : files) {
        attempts.push_back({.file = file});
    }
    try_each(attempts, progress,
             [&](Attempt<Result>& attempt, const Progress&) { attempt.raster = opener.open(attempt.file); });
    return attempts;
}

} // namespace relievo
