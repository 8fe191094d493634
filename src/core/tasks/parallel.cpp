#include "core/tasks/parallel.hpp"

#include "core/clock.hpp"
#include "core/tasks/thread_pool.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace relievo {
namespace {

/// The caller never waits for a helper that has not started, so a full pool slows a loop and cannot block it.
class ParallelLoop : public std::enable_shared_from_this<ParallelLoop> {
public:
    ParallelLoop(int count, const std::function<void(int)>& body, Priority priority)
        : count_(count), body_(&body), priority_(priority) {}

    /// A helper goes to the back of the queue now and then, so that other tasks need not wait for the whole
    /// loop.
    void add_helper() {
        ThreadPool::shared().submit(priority_, stop_, [loop = shared_from_this()] {
            constexpr Milliseconds kTimeSlice(10);
            const auto start = Clock::now();
            while (loop->run_next()) {
                if (Clock::now() - start > kTimeSlice) {
                    loop->add_helper();
                    return;
                }
            }
        });
    }

    void run_to_end() {
        while (run_next()) {
        }
        std::unique_lock lock(mutex_);
        idle_.wait(lock, [&] { return in_progress_ == 0; });
        if (failure_) {
            std::rethrow_exception(std::exchange(failure_, nullptr));
        }
    }

private:
    /// False if there was nothing left to start.
    bool run_next() {
        std::unique_lock lock(mutex_);
        if (next_ >= count_) {
            return false;
        }
        const int index = next_++;
        ++in_progress_;
        lock.unlock();
        try {
            (*body_)(index);
            lock.lock();
        } catch (...) {
            lock.lock();
            failure_ = failure_ ? failure_ : std::current_exception();
            next_ = count_;
        }
        if (--in_progress_ == 0) {
            idle_.notify_one();
        }
        return true;
    }

    int count_;
    const std::function<void(int)>* body_; ///< The caller's, which outlives every call.
    Priority priority_;
    std::stop_token stop_ = ThreadPool::current_stop();
    std::mutex mutex_;
    std::condition_variable idle_;
    int next_ = 0;
    int in_progress_ = 0;
    std::exception_ptr failure_;
};

void run_loop(int count, const std::function<void(int)>& body, int max_threads, Priority priority) {
    const auto loop = std::make_shared<ParallelLoop>(count, body, priority);
    for (int threads = 1; threads < std::min(count, max_threads); ++threads) {
        loop->add_helper();
    }
    loop->run_to_end();
}

} // namespace

void parallel_for(int count, const std::function<void(int)>& body, int max_threads) {
    run_loop(count, body, std::min(max_threads, ThreadPool::shared().cores()),
             ThreadPool::current_priority());
}

void concurrent_for(int count, const std::function<void(int)>& body, int threads) {
    if (count > 0) {
        const ThreadPool::Waiting waiting;
        run_loop(count, body, threads, Priority::Blocking);
    }
}

} // namespace relievo
