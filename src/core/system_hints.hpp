// Advice to the operating system. A program that ignored it would only be slower. Each system's
// folder in platform/ defines them.
#pragma once

#include <cstddef>

namespace relievo {

/// Asks for a large block to be backed by large pages, which are many times quicker to touch first.
void prefer_large_pages(void* block, std::size_t bytes);

/// Lets the thread that draws frames go before this one when cores are scarce.
void lower_thread_priority();

} // namespace relievo
