#include "core/grid.hpp"

#include <sys/mman.h>

namespace relievo {

void prefer_large_pages(void* block, std::size_t bytes) {
    constexpr std::size_t kLargePage = 2U << 20U;
    if (bytes >= 4 * kLargePage && std::align(kLargePage, kLargePage, block, bytes) != nullptr) {
        madvise(block, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
    }
}

} // namespace relievo
