// What is particular to Windows. scripts/windows makes \\server\share a name for /tmp, which is also Z:\tmp.
#include "platform/child_process.hpp"
#include "platform/output_file.hpp"
#include "support/at_work.hpp"

#include <windows.h>

#include <gmock/gmock.h>

#include <thread>

namespace relievo::test {
namespace {

namespace fs = std::filesystem;

using OpenHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// As many programs open a file to save it: for themselves alone. Null if that is refused.
OpenHandle hold(const fs::path& file, DWORD sharing = 0) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

std::string on_share(const std::string& file) {
    return replaced(replaced(file, "^Z:/tmp", "//server/share"), "/", "\\");
}

Outcome on_linux(const Words& arguments) {
    return run(Words{RELIEVO_SOURCE "/build/relievo"} + arguments);
}

} // namespace

TEST(WindowsPaths, SharesAndDrivesKeepTheirRoots) {
    EXPECT_EQ(normal_path(R"(\\server\share\a\..\b.tif)").string(), R"(\\server\share\b.tif)");
    EXPECT_EQ(absolute_path("//server/share/b.tif").string(), R"(\\server\share\b.tif)");
    EXPECT_EQ(path_from("C:/maps", "//server/share/b.tif").string(), R"(\\server\share\b.tif)");
    EXPECT_EQ(path_from("//server/share/maps", "../b.tif").string(), R"(\\server\share\b.tif)");
    EXPECT_EQ(generic_text(path_between("//server/share/maps", "//server/share/b.tif")), "../b.tif");
    EXPECT_EQ(generic_text(path_between("//server/share", "//server/other/b.tif")), "//server/other/b.tif");
    EXPECT_EQ(generic_text(path_between("C:/maps", "D:/b.tif")), "D:/b.tif");
    EXPECT_EQ(typed_path(R"("C:\My maps\b.tif")").string(), R"(C:\My maps\b.tif)");
    EXPECT_EQ(typed_path("file:///C:/My%20maps/b.tif").string(), "C:/My maps/b.tif");
    EXPECT_EQ(typed_path("file://server/share/b.tif").string(), "//server/share/b.tif");
}

TEST(WindowsPaths, AServerCannotChooseWhereItsFileGoes) {
    EXPECT_EQ(path_within(input_path("http://127.0.0.1/..%5C..%5Ca:b.tif")), ".._.._a_b.tif");
}

TEST(WindowsPaths, ChineseLongAndSharedOnesGiveLinuxsPicture) {
    const Folder folder;
    const std::string deep = "地形 数据/" + std::string(150, 'a') + "/" + std::string(150, 'b');
    ASSERT_EQ(run({"mkdir", "-p", folder / deep}).status, 0);
    const std::string dem = write_raster(folder / "dem.tif", hills({90, 60}), utm(30));
    const Words view{"--look", "natural", "--title", "Title", "--resolution", "300x200", "-o"};
    ASSERT_EQ(on_linux(Words{"render", dem} + view + Words{folder / "linux.png"}).status, 0);

    for (const std::string& start : {folder / "地形 数据/锡安", folder / (deep + "/锡安")}) {
        ASSERT_EQ(run({"cp", dem, start + ".tif"}).status, 0);
        for (const std::string& stem : {start, on_share(start)}) {
            const Outcome outcome = relievo(Words{"render", stem + ".tif"} + view + Words{stem + ".png"});
            ASSERT_EQ(outcome.status, 0) << outcome.err;
            ASSERT_EQ(run({"mv", start + ".png", folder / "windows.png"}).status, 0);
            EXPECT_LT(mean_difference(read_image(folder / "windows.png"), read_image(folder / "linux.png")),
                      1);
        }
    }
}

TEST(WindowsPaths, ASceneThatWasSavedHereOpensOnLinux) {
    const Folder folder;
    fs::create_directories(folder / "地图/高程");
    const std::string dem = write_raster(folder / "地图/高程/山.tif", hills({60, 40}), utm(30));
    const std::string scene = folder / "地图/a.relievo";
    for (const auto& name : {+[](const std::string& file) { return file; }, on_share}) {
        write_scene({.dem = {{name(dem)}}}, name(scene));
        EXPECT_THAT(read_file(scene), testing::HasSubstr("\"高程/山.tif\""));
        EXPECT_EQ(on_linux({"info", scene}).status, 0);
        EXPECT_EQ(relievo({"info", name(scene)}).status, 0);
    }
}

TEST(WindowsCommands, ExpandWildcardsAndReturnTheirStatus) {
    const Folder folder;
    write_raster(folder / "山.tif", hills({60, 40}), utm(30));
    const Outcome outcome = relievo({"info", folder / "*.tif"});
    EXPECT_THAT(outcome.out, testing::HasSubstr("60 x 40"));
    EXPECT_THAT(outcome.out, testing::Not(testing::HasSubstr("\r")));
    EXPECT_EQ(relievo({"info", folder / "none.tif"}).status, 1);
    EXPECT_EQ(relievo({"--none"}).status, 2);
}

TEST(WindowsCommands, AChildGetsItsArgumentsAsTheyAre) {
    const std::string awkward = R"(--a "b\" 山\)";
    ChildProcess child({"relievo.com", awkward});
    ASSERT_TRUE(child.started());
    const ChildProcess::Result result = child.finish({});
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_THAT(result.errors, testing::HasSubstr(awkward));
    EXPECT_FALSE(ChildProcess({"no-such-program"}).started());
}

TEST(WindowsLocks, AFileThatAnotherProgramHoldsIsKeptOrReplacedOnceFree) {
    const Folder folder;
    const std::string file = write_file(folder / "a.csv", "old");
    OpenHandle other = hold(file, FILE_SHARE_READ);
    EXPECT_THAT([&] { write_whole(file, "new"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("another program has it open")));
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(folder.names(), Words{"a.csv"});

    const std::jthread closing([&] {
        std::this_thread::sleep_for(Milliseconds(200));
        other.reset();
    });
    write_whole(file, "new");
    EXPECT_EQ(read_file(file), "new");
}

TEST_F(AtWork, WhatIsOpenStopsNoProgramFromSaving) {
    run({"gdalbuildvrt", folder / "a.vrt", first});
    run({"gdal_translate", "-co", "FORMAT=NC4", first, folder / "a.nc"});
    run({"gdal_translate", "-of", "AAIGrid", first, folder / "a.asc"});
    for (const auto& [opened, saved] : {std::pair(first, first),
                                        {folder / "a.vrt", first},
                                        {folder / "a.nc", folder / "a.nc"},
                                        {folder / "a.asc", folder / "a.asc"}}) {
        open_dem(opened);
        EXPECT_TRUE(eventually([&] { return hold(saved) != nullptr; })) << opened;
        EXPECT_EQ(largest_difference(cells_of(workspace.dem()), hills({60, 40})), 0) << "it is opened again";
    }
}

TEST_F(AtWork, AFileIsReloadedOnceItsWriterHasClosedIt) {
    OpenHandle writer(nullptr, CloseHandle);
    ASSERT_TRUE(eventually([&] { return (writer = hold(first, FILE_SHARE_READ)) != nullptr; }));
    const std::string bytes = read_file(second);
    DWORD written = 0;
    WriteFile(writer.get(), bytes.data(), bytes.size(), &written, nullptr);
    std::this_thread::sleep_for(Seconds(1));
    workspace.poll();
    EXPECT_FALSE(workspace.expecting_files());
    writer.reset();
    finish_reloading();
    EXPECT_EQ(workspace.dem().size.x, 30);
}

} // namespace relievo::test
