#include "core/system_hints.hpp"

#include <windows.h>

namespace relievo {

void prefer_large_pages(void* /*block*/, std::size_t /*bytes*/) {} // They need a privilege that users lack.

void lower_thread_priority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

} // namespace relievo
