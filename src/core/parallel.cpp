#include "core/parallel.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace relievo {

int worker_count() {
    constexpr unsigned kMaxWorkers = 4;
    return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, kMaxWorkers));
}

void parallel_for(int count, const std::function<void(int)>& body) {
    std::atomic<int> next = 0;
    const auto work = [&] {
        try {
            for (int index = next++; index < count; index = next++) {
                body(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < std::min(count, worker_count()); ++i) {
        helpers.push_back(
            std::async(std::launch::async | std::launch::deferred, work)); // Deferred if it must.
    }
    work();
    for (auto& helper : helpers) {
        helper.get();
    }
}

void lower_thread_priority() {
    constexpr int kNiceness = 5;
    // Linux keeps a niceness for each thread.
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + kNiceness);
}

} // namespace relievo
