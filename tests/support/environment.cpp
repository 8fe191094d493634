#include "core/tasks/thread_pool.hpp"
#include "support/system.hpp"

#include <cstdlib>

namespace relievo {
namespace {

/// Gives the tests and the programs that they start a cache of their own, and no proxy.
class TestEnvironment : public testing::Environment {
public:
    void SetUp() override {
        cache_.emplace();
        // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started.
        setenv("XDG_CACHE_HOME", (*cache_ / "").c_str(), 1);
        // NOLINTNEXTLINE(concurrency-mt-unsafe)
        setenv("no_proxy", "*", 1);
    }

    /// As main() does: a cancelled task may still be using GDAL when the last test ends.
    void TearDown() override {
        ThreadPool::shared().wait_until_idle();
        cache_.reset();
    }

private:
    std::optional<test::Folder> cache_;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): gtest_main offers no other place.
const testing::Environment* const kTestEnvironment = testing::AddGlobalTestEnvironment(new TestEnvironment);

} // namespace
} // namespace relievo
