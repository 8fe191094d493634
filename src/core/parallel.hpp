#pragma once

#include <functional>

namespace relievo {

/// How many threads CPU-bound work should use: one a core, up to a number that bounds their scratch memory.
[[nodiscard]] int worker_count();

/// Calls `body` with 0..count-1, started in order, on worker_count() threads including this one.
/// An exception stops further calls, and one is rethrown here.
void parallel_for(int count, const std::function<void(int)>& body);

/// Lets the thread that draws frames go first when cores are scarce. Threads started later inherit this.
void lower_thread_priority();

} // namespace relievo
