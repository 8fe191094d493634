#include "core/tasks/thread_pool.hpp"

#include "core/system_hints.hpp"

#include <algorithm>
#include <utility>

namespace relievo {

ThreadPool::Task*& ThreadPool::task_of_this_thread() {
    // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own.
    thread_local Task* task = nullptr;
    return task;
}

ThreadPool::~ThreadPool() {
    wait_until_idle();
}

ThreadPool& ThreadPool::shared() {
    static ThreadPool pool(static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)));
    return pool;
}

Priority ThreadPool::current_priority() {
    const Task* task = task_of_this_thread();
    return task != nullptr ? task->priority : Priority::Interactive;
}

std::stop_token ThreadPool::current_stop() {
    const Task* task = task_of_this_thread();
    return task != nullptr ? task->stop : std::stop_token();
}

void ThreadPool::Waiting::count(int change) {
    if (Task* task = task_of_this_thread()) {
        const std::scoped_lock lock(task->pool->mutex_);
        task->waits += change;
        if (change > 0) {
            task->pool->wake_a_thread();
        }
    }
}

void ThreadPool::submit(Priority priority, std::stop_token stop, std::function<void()> work) {
    const std::scoped_lock lock(mutex_);
    waiting_.at(static_cast<int>(priority)).push_back({priority, std::move(stop), std::move(work), this});
    wake_a_thread();
}

void ThreadPool::wait_until_idle() {
    std::unique_lock lock(mutex_);
    task_done_.wait(
        lock, [&] { return running_.empty() && std::ranges::all_of(waiting_, &std::deque<Task>::empty); });
}

void ThreadPool::finish() {
    wait_until_idle();
    std::unique_lock lock(mutex_);
    const auto ending = std::exchange(threads_, {});
    lock.unlock();
}

bool ThreadPool::has_room_for(Priority priority) const {
    int held = 0;
    int active = 0;
    int alike = 0;
    for (const Task& task : running_) {
        const bool counts =
            task.priority != Priority::Blocking && !task.stop.stop_requested() && task.waits == 0;
        held += task.priority != Priority::Blocking ? 1 : 0;
        active += counts ? 1 : 0;
        alike += counts && task.priority == priority ? 1 : 0;
    }
    const int max_active = (2 * cores_) + 2;
    const std::array limits{max_active, max_active, cores_, cores_ + 1};
    // Even stopped tasks have a limit, or restarting a stuck read again and again would add threads without
    // end.
    const bool overrun = held >= 3 * max_active;
    return priority == Priority::Blocking ||
           (!overrun && active < max_active && alike < limits.at(static_cast<int>(priority)));
}

std::deque<ThreadPool::Task>* ThreadPool::next_queue() {
    for (std::deque<Task>& queue : waiting_) {
        if (!queue.empty() && has_room_for(queue.front().priority)) {
            return &queue;
        }
    }
    return nullptr;
}

void ThreadPool::wake_a_thread() {
    if (next_queue() == nullptr) {
        return;
    }
    if (threads_.size() > running_.size()) {
        task_ready_.notify_one();
        return;
    }
    try {
        threads_.emplace_back([this](const std::stop_token& shutdown) { serve(shutdown); });
    } catch (const std::system_error&) {
        if (threads_.empty()) { // Otherwise the task waits for a thread that there is.
            waiting_ = {};
            throw;
        }
    }
}

void ThreadPool::serve(const std::stop_token& shutdown) {
    lower_thread_priority();
    std::unique_lock lock(mutex_);
    std::deque<Task>* queue = nullptr;
    while (task_ready_.wait(lock, shutdown, [&] { return (queue = next_queue()) != nullptr; })) {
        const auto task = running_.insert(running_.end(), std::move(queue->front()));
        queue->pop_front();
        wake_a_thread(); // For the next task, if there is room for it too.
        task_of_this_thread() = &*task;

        lock.unlock();
        {
            // Once it is told to stop, it counts against no limit.
            const std::stop_callback make_room(task->stop, [this] {
                const std::scoped_lock relock(mutex_);
                wake_a_thread();
            });
            std::exchange(task->work, nullptr)(); // What it captured is freed here, outside the lock.
        }
        lock.lock();

        running_.erase(task);
        task_done_.notify_all();
    }
}

} // namespace relievo
