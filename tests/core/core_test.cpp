#include "core/image.hpp"
#include "core/tasks/job.hpp"
#include "core/tasks/parallel.hpp"
#include "platform/output_file.hpp"
#include "platform/paths.hpp"
#include "scene/options/parse.hpp"
#include "support/gate.hpp"
#include "support/system.hpp"

#include <gtest/gtest.h>

#include <tuple>

namespace relievo::test {

TEST(OutputFile, KeepsTheOldFileUnlessCommitted) {
    const Folder folder;
    const std::string file = write_file(folder / "out.obj", "old");
    OutputFile(file).write("half");
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(folder.names(), Words{"out.obj"});

    OutputFile output(file);
    output.write("new");
    output.commit();
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(folder.names(), Words{"out.obj"});
}

TEST(Job, DropsAReplacedTaskWithoutWaitingForIt) {
    test::Gate started;
    test::Gate release;
    std::atomic<bool> told_to_stop = false;
    {
        Job<int> job(Priority::Background);
        job.start([&](const Progress& progress) {
            started.open();
            release.wait();
            told_to_stop = progress.cancelled();
            return 1;
        });
        started.wait();
        job.start([](const Progress&) { return 2; });
        EXPECT_EQ(job.take(std::chrono::minutes(1)), 2);
        release.open();
        EXPECT_EQ(job.take(), std::nullopt);
    }
    ThreadPool::shared().wait_until_idle();
    EXPECT_TRUE(told_to_stop);
}

TEST(Job, RethrowsOnce) {
    Job<int> job(Priority::Background);
    job.start([](const Progress&) -> int { throw Error("bad"); });
    EXPECT_THROW(std::ignore = job.take(std::chrono::minutes(1)), Error);
    EXPECT_FALSE(job.running());
}

TEST(ThreadPool, StuckReadsAndDialogsLeaveRoomForAnInteractiveTask) {
    test::Gate release;
    std::promise<void> answered;
    ThreadPool pool(1);
    for (const Priority stuck : {Priority::Blocking, Priority::Tile, Priority::Background}) {
        for (int i = 0; i < 6; ++i) {
            pool.submit(stuck, {}, [&] { release.wait(); });
        }
    }
    pool.submit(Priority::Interactive, {}, [&] { answered.set_value(); });
    EXPECT_EQ(answered.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
    release.open();
}

TEST(ThreadPool, ACancelledReadThatIsStuckDoesNotHoldUpTheNextTile) {
    test::Gate release;
    std::promise<void> loaded;
    ThreadPool pool(1);
    std::stop_source old_terrain;
    pool.submit(Priority::Tile, old_terrain.get_token(), [&] { release.wait(); });
    old_terrain.request_stop();
    pool.submit(Priority::Tile, {}, [&] { loaded.set_value(); });
    EXPECT_EQ(loaded.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
    release.open();
}

TEST(ThreadPool, ATileThatWaitsOnTheNetworkLeavesItsPlaceToTheNext) {
    test::Gate release;
    std::promise<void> loaded;
    ThreadPool pool(1);
    pool.submit(Priority::Tile, {}, [&] {
        const ThreadPool::Waiting waiting;
        release.wait();
    });
    pool.submit(Priority::Tile, {}, [&] { loaded.set_value(); });
    EXPECT_EQ(loaded.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
    release.open();
}

TEST(ThreadPool, CancellingAStuckReadStartsTheTileThatWaitsBehindIt) {
    test::Gate started;
    test::Gate release;
    std::promise<void> loaded;
    ThreadPool pool(1);
    std::stop_source stuck;
    pool.submit(Priority::Tile, stuck.get_token(), [&] {
        started.open();
        release.wait();
    });
    started.wait();
    pool.submit(Priority::Tile, {}, [&] { loaded.set_value(); });
    stuck.request_stop();
    EXPECT_EQ(loaded.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
    release.open();
}

TEST(ParallelFor, NestsInMoreJobsThanThereAreThreads) {
    std::atomic<int> calls = 0;
    std::list<Job<bool>> jobs;
    for (int i = 0; i < 40; ++i) {
        jobs.emplace_back(Priority::Background).start([&](const Progress&) {
            parallel_for(5, [&](int) { parallel_for(5, [&](int) { ++calls; }); });
            return true;
        });
    }
    for (Job<bool>& job : jobs) {
        EXPECT_TRUE(job.wait());
    }
    EXPECT_EQ(calls, 40 * 5 * 5);
}

TEST(ParallelFor, CallsEachIndexOnceAndPassesFailuresOn) {
    std::vector<int> calls(1000);
    parallel_for(1000, [&](int i) { ++calls[i]; });
    EXPECT_EQ(calls, std::vector<int>(1000, 1));
    const auto fail_late = [](int i) {
        if (i == 900) {
            throw Error("bad");
        }
    };
    EXPECT_THROW(parallel_for(1000, fail_late), Error);
}

TEST(Image, HalvesInLinearLightAndIgnoresTransparentColour) {
    Image image({2, 1}, Rgba(0, 0, 0, 255));
    image(1, 0) = Rgba(255);
    EXPECT_EQ(downsample(image)(0, 0), Rgba(188, 188, 188, 255));
    image(0, 0) = {255, 0, 0, 0};
    EXPECT_EQ(downsample(image)(0, 0), Rgba(255, 255, 255, 128));
    for (int grey = 0; grey < 256; ++grey) {
        EXPECT_EQ(downsample(Image({2, 2}, Rgba(grey, grey, grey, 255)))(0, 0).r, grey);
    }
}

TEST(Text, ReadsPathsAsPeoplePasteThem) {
    for (const char* typed : {"/home/a/my dem.tif", " /home/a/my dem.tif\n", "'/home/a/my dem.tif' ",
                              "\"/home/a/my dem.tif\"", "~/my dem.tif", "file:///home/a/my%20dem.tif"}) {
        EXPECT_EQ(typed_path(typed, "/home/a"), "/home/a/my dem.tif") << typed;
    }
    EXPECT_EQ(typed_path("/maps/100%25.tif", "/home/a"), "/maps/100%25.tif");
}

TEST(TempFile, TakesAFolderWithItAtAnyDepth) {
    const test::Folder folder;
    {
        const TempFile draft(folder / "");
        std::filesystem::create_directories(draft.path() / "a" / "b");
        test::write_file((draft.path() / "a" / "b" / "c").string(), "c");
    }
    EXPECT_TRUE(folder.names().empty());
}

} // namespace relievo::test
