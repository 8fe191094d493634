#pragma once

#include "core/clock.hpp"
#include "core/tasks/job.hpp"
#include "core/tasks/progress.hpp"
#include "core/translation.hpp"
#include "platform/process.hpp"

#include <fmt/format.h>

#include <future>

namespace relievo {

/// On standard error, once a job turns out to be long: in place on a terminal, and otherwise by tenths.
class ProgressLine {
public:
    ProgressLine() = default;
    ~ProgressLine() {
        if (terminal_ && shown_ >= 0) {
            std::fputs("\r\x1B[K", stderr);
        }
    }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    void show(double fraction) {
        const int percent =
            terminal_ ? static_cast<int>(100 * fraction) : 10 * static_cast<int>(10 * fraction);
        if (Clock::now() - start_ > Seconds(3) && std::exchange(shown_, percent) != percent) {
            fmt::print(stderr, "relievo: {}{}", tr("{}% done", percent), terminal_ ? "\r" : "\n");
        }
    }

private:
    bool terminal_ = stderr_is_terminal();
    Clock::time_point start_ = Clock::now();
    int shown_ = -1;
};

template <class Result>
[[nodiscard]] Result wait_showing_progress(Job<Result>& job) {
    for (ProgressLine line;; line.show(job.progress())) {
        if (auto result = job.take(Milliseconds(200))) {
            return std::move(*result);
        }
    }
}

/// Returns what `work(progress)` does.
[[nodiscard]] auto with_progress_shown(const auto& work) {
    Job<decltype(work(Progress()))> job(Priority::Background);
    job.start(work);
    return wait_showing_progress(job);
}

} // namespace relievo
