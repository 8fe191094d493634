#include "core/tasks/thread_pool.hpp"

namespace relievo {
namespace {

/// As main() does: a cancelled task may still be using GDAL when the last test ends.
class IdlePoolAtExit : public testing::Environment {
public:
    void TearDown() override { ThreadPool::shared().wait_until_idle(); }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): gtest_main offers no other place.
const testing::Environment* const kIdlePoolAtExit = testing::AddGlobalTestEnvironment(new IdlePoolAtExit);

} // namespace
} // namespace relievo
