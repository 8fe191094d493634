#pragma once

#include "core/clock.hpp"
#include "core/progress.hpp"

#include <functional>
#include <future>
#include <list>
#include <optional>
#include <thread>
#include <utility>

namespace relievo {

/// Called from any thread to tell a sleeping main loop that there is something new.
using WakeCallback = std::function<void()>;

/// Runs one background task at a time, of which only the latest counts. A replaced task is told to stop and
/// is left to wind down, so that only the destructor ever waits. All members are for one thread.
template <class Result>
class Job {
public:
    explicit Job(WakeCallback wake) : wake_(std::move(wake)) {}
    ~Job() { cancel(); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    void start(std::function<Result(const Progress&)> work) {
        cancel();
        Run& run = runs_.emplace_back();
        std::packaged_task<Result(const Progress&)> task(std::move(work));
        run.result = task.get_future();
        run.thread = std::jthread([task = std::move(task), progress = run.progress, wake = wake_]() mutable {
            task(progress);
            wake();
        });
        running_ = true;
    }

    void cancel() {
        for (Run& run : runs_) {
            run.stop.request_stop();
        }
        running_ = false;
    }

    /// True from start() until the result is taken or the task is cancelled.
    [[nodiscard]] bool running() const { return running_; }

    [[nodiscard]] double progress() const { return running_ ? runs_.back().progress.done() : 0.0; }

    /// The result, once, if it is there within `timeout`. Rethrows what the task threw.
    [[nodiscard]] std::optional<Result> take(Milliseconds timeout = {}) {
        runs_.remove_if([](const Run& run) { return run.stop.stop_requested() && run.finishes_within({}); });
        if (!running_ || !runs_.back().finishes_within(timeout)) {
            return std::nullopt;
        }
        std::future<Result> result = std::move(runs_.back().result);
        runs_.pop_back();
        running_ = false;
        return result.get();
    }

private:
    struct Run {
        std::stop_source stop;
        Progress progress{stop.get_token()};
        std::future<Result> result;
        std::jthread thread;

        [[nodiscard]] bool finishes_within(Milliseconds time) const {
            return result.wait_for(time) == std::future_status::ready;
        }
    };

    WakeCallback wake_;
    std::list<Run> runs_; ///< The last is the one that counts, while `running_`.
    bool running_ = false;
};

} // namespace relievo
