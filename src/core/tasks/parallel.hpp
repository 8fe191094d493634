#pragma once

#include <functional>
#include <limits>

namespace relievo {

/// For loops in which each thread holds a strip of a large file, so that memory does not grow with the cores.
inline constexpr int kMaxScanThreads = 4;

/// Calls `body` with 0..count-1, started in order, on this thread and on as many of the pool's as are free,
/// up to one a core. Loops may nest. An exception stops further calls, and one is rethrown here.
void parallel_for(int count, const std::function<void(int)>& body,
                  int max_threads = std::numeric_limits<int>::max());

/// The same for calls that mostly wait on the network, on that many threads however few the cores.
void concurrent_for(int count, const std::function<void(int)>& body, int threads);

} // namespace relievo
