#pragma once

#include "core/clock.hpp"
#include "core/tasks/progress.hpp"
#include "core/tasks/thread_pool.hpp"

#include <functional>
#include <future>
#include <optional>

namespace relievo {

/// Called from any thread to tell a sleeping main loop that there is something new.
using WakeCallback = std::function<void()>;

/// Runs one task at a time in the ThreadPool, of which only the latest counts. One that is replaced or
/// cancelled, or whose Job goes, is told to stop and left to wind down. Nothing waits for it, so a task must
/// own what it uses. All members are for one thread.
template <class Result>
class Job {
public:
    explicit Job(Priority priority, WakeCallback wake = {}) : priority_(priority), wake_(std::move(wake)) {}
    ~Job() { cancel(); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    void start(std::function<Result(const Progress&)> work) {
        cancel();
        stop_ = {};
        progress_ = Progress(stop_.get_token());
        auto task = std::make_shared<std::packaged_task<Result(const Progress&)>>(std::move(work));
        auto result = task->get_future();
        ThreadPool::shared().submit(priority_, stop_.get_token(), [task, progress = progress_, wake = wake_] {
            if (!progress.cancelled()) {
                (*task)(progress);
            }
            if (wake && !progress.cancelled()) {
                wake();
            }
        });
        result_ = std::move(result);
    }

    void cancel() {
        stop_.request_stop();
        result_ = {};
    }

    /// True from start() until the result is taken or the task is cancelled.
    [[nodiscard]] bool running() const { return result_.valid(); }

    [[nodiscard]] double progress() const { return running() ? progress_.done() : 0.0; }

    /// The result, once, if it is there within `timeout`. Rethrows what the task threw.
    [[nodiscard]] std::optional<Result> take(Milliseconds timeout = {}) {
        if (!running() || result_.wait_for(timeout) != std::future_status::ready) {
            return std::nullopt;
        }
        return std::exchange(result_, {}).get();
    }

    /// For a caller with nothing else to do. The job must be running.
    [[nodiscard]] Result wait() { return std::exchange(result_, {}).get(); }

private:
    Priority priority_;
    WakeCallback wake_;
    std::stop_source stop_{std::nostopstate};
    Progress progress_;
    std::future<Result> result_;
};

} // namespace relievo
