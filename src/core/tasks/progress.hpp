#pragma once

#include "core/error.hpp"

#include <atomic>
#include <memory>
#include <stop_token>
#include <utility>

namespace relievo {

/// A long task's line to whoever waits for it. Copies share their state, and any thread may use one.
/// A default Progress is never cancelled.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::stop_token stop) : stop_(std::move(stop)) {}

    [[nodiscard]] const std::stop_token& stop_token() const { return stop_; }
    [[nodiscard]] bool cancelled() const { return stop_.stop_requested(); }

    void throw_if_cancelled() const { throw_if_stopped(stop_); }

    /// Records that `fraction` (0..1) of this task is done. Throws Cancelled once a stop is requested.
    void report(double fraction) const {
        throw_if_cancelled();
        done_->store(start_ + (fraction * length_));
    }

    /// For a subtask that makes up the fractions `from` to `to` of this one.
    [[nodiscard]] Progress part(double from, double to) const {
        Progress subtask = *this;
        subtask.start_ = start_ + (from * length_);
        subtask.length_ = (to - from) * length_;
        return subtask;
    }

    /// For one of several subtasks that run at once: it can be cancelled, but what it reports goes nowhere.
    [[nodiscard]] Progress silent() const { return Progress(stop_); }

    /// The fraction of the outermost task that is done.
    [[nodiscard]] double done() const { return done_->load(); }

private:
    std::stop_token stop_;
    std::shared_ptr<std::atomic<double>> done_ = std::make_shared<std::atomic<double>>(0.0);
    double start_ = 0;
    double length_ = 1;
};

/// What a progress bar shows.
struct TaskProgress {
    std::string name;
    double progress = 0;
};

} // namespace relievo
