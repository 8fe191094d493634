#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace relievo {

/// From the most urgent to the least.
enum class Priority : std::uint8_t {
    Blocking,    ///< It sleeps on something outside the program, such as a dialog, and so counts against no
                 ///< limit.
    Interactive, ///< The user is watching for the answer: picking, the tools, the fixed grid.
    Tile,        ///< A short load for the picture.
    Background,  ///< Opening, scanning and exporting.
};

/// The threads that do all work off the main thread. They start when first needed, and yield to the main
/// thread when cores are scarce.
///
/// Tasks are not preempted, and many wait on storage, so there are more threads than cores, and limits keep
/// one kind from starving another: tiles take at most one thread a core, background tasks one more than that,
/// and together they leave a thread for interactive ones. A task that has been told to stop counts against
/// none of these, so a cancelled read that is stuck delays nothing. Nor does one that is Waiting.
class ThreadPool {
public:
    explicit ThreadPool(int cores) : cores_(cores) {}

    /// Waits until idle.
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// The program's one pool, sized to the machine.
    [[nodiscard]] static ThreadPool& shared();

    /// That of the task on this thread. Outside the pool, someone is waiting, so it is Interactive.
    [[nodiscard]] static Priority current_priority();

    /// Likewise. A read deep within a library can thus be cancelled with its task.
    [[nodiscard]] static std::stop_token current_stop();

    /// While it lives, the task on this thread waits on the network, and leaves its place to another.
    class Waiting {
    public:
        Waiting() { count(1); }
        ~Waiting() { count(-1); }
        Waiting(const Waiting&) = delete;
        Waiting& operator=(const Waiting&) = delete;

    private:
        static void count(int change);
    };

    [[nodiscard]] int cores() const { return cores_; }

    /// From any thread. Tasks of one priority start in order, even if `stop` has been requested. They must
    /// not throw.
    void submit(Priority priority, std::stop_token stop, std::function<void()> work);

    /// Cancelled tasks wind down by themselves, so call this before destroying anything that they may use.
    void wait_until_idle();
    /// The same, and then ends its threads. Call it before main() returns: while Windows runs static
    /// destructors, a thread that meets a new static waits for ever.
    void finish();

private:
    struct Task {
        Priority priority;
        std::stop_token stop;
        std::function<void()> work;
        ThreadPool* pool = nullptr;
        int waits = 0; ///< How many of Waiting it holds.
    };

    /// Null outside the pool.
    [[nodiscard]] static Task*& task_of_this_thread();

    // These three need `mutex_`.
    [[nodiscard]] bool has_room_for(Priority priority) const;
    [[nodiscard]] std::deque<Task>* next_queue();
    void wake_a_thread();

    void serve(const std::stop_token& shutdown);

    int cores_;
    std::mutex mutex_;
    std::array<std::deque<Task>, 4> waiting_; ///< By priority.
    std::list<Task> running_;
    std::condition_variable_any task_ready_;
    std::condition_variable task_done_;
    std::vector<std::jthread> threads_; ///< Last, so that they are joined before the rest goes.
};

} // namespace relievo
