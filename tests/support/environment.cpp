#include "core/tasks/thread_pool.hpp"
#include "platform/process.hpp"
#include "support/system.hpp"

namespace relievo {
namespace {

/// Gives the tests and the programs that they start a cache of their own, and no proxy.
class TestEnvironment : public testing::Environment {
public:
    void SetUp() override {
        cache_.emplace();
        test::set_variable("XDG_CACHE_HOME", *cache_ / "");
        test::set_variable("no_proxy", "*");
        test::set_variable("LANGUAGE", "en");
    }

    /// As main() does: a cancelled task may still be using GDAL when the last test ends.
    void TearDown() override {
        ThreadPool::shared().finish();
        cache_.reset();
    }

private:
    ProcessSetup setup_;
    std::optional<test::Folder> cache_;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): gtest_main offers no other place.
const testing::Environment* const kTestEnvironment = testing::AddGlobalTestEnvironment(new TestEnvironment);

} // namespace
} // namespace relievo
