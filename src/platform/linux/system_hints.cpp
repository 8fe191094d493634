#include "core/system_hints.hpp"

#include <memory>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace relievo {

void prefer_large_pages(void* block, std::size_t bytes) {
    constexpr std::size_t kLargePage = 2U << 20U;
    if (bytes >= 4 * kLargePage && std::align(kLargePage, kLargePage, block, bytes) != nullptr) {
        madvise(block, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
    }
}

void lower_thread_priority() {
    constexpr int kNiceness = 5;
    // Linux keeps a niceness for each thread.
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + kNiceness);
}

} // namespace relievo
