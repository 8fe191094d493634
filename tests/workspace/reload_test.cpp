// What is open follows its files.
#include "support/at_work.hpp"

#include <thread>

namespace relievo::test {

TEST_F(AtWork, FollowsTheSourceOfAVrtANewSidecarAndASubfolder) {
    run({"gdalbuildvrt", folder / "a.vrt", first});
    open_dem(folder / "a.vrt");
    write_raster(first, Grid<float>({60, 40}, 77), utm(30));
    EXPECT_TRUE(eventually([&] {
        workspace.poll();
        return workspace.dem().pyramid->stats().range.high == 77;
    }));

    open_dem(write_file(folder / "b.asc",
                        "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 0\ncellsize 9\n1 2 3 4\n"));
    write_file(folder / "b.prj", run({"gdalsrsinfo", "-o", "wkt_esri", "--single-line", "EPSG:32633"}).out);
    EXPECT_TRUE(eventually([&] {
        workspace.poll();
        return !workspace.dem().georeference.crs.empty();
    }));

    std::filesystem::create_directories(folder / "tiles/2024");
    std::filesystem::copy(first, folder / "tiles/2024/a.tif");
    open_dem(folder / "tiles");
    Format beside = utm(30);
    beside.transform->front() += 1800;
    std::filesystem::create_directory(folder / "tiles/2024/late");
    write_raster(folder / "tiles/2024/late/b.tif", hills({60, 40}), beside);
    EXPECT_TRUE(eventually([&] {
        workspace.poll();
        return workspace.dem().size.x == 120;
    }));
    std::filesystem::remove(folder / "tiles/2024/late/b.tif");
    EXPECT_TRUE(eventually([&] {
        workspace.poll();
        return workspace.dem().size.x == 60;
    }));
}

TEST_F(AtWork, ReloadReadsAChangeThatNoWatchSees) {
    std::filesystem::create_directory(folder / "elsewhere");
    std::filesystem::create_hard_link(first, folder / "elsewhere/link.tif");
    write_file(folder / "elsewhere/link.tif", read_file(second));
    workspace.reload_all();
    EXPECT_TRUE(eventually([&] {
        workspace.poll();
        return workspace.dem().size.x == 30;
    }));
}

TEST_F(AtWork, AnOverlayFollowsItsFile) {
    const auto write_track = [&](const char* name) {
        return write_file(
            folder / "t.geojson",
            std::string(R"({"type": "Feature", "properties": {"name": ")") + name +
                R"("}, "geometry": {"type": "LineString", "coordinates": [[9.001, 45.152], [9.01, 45.147]]}})");
    };
    workspace.open({write_track("Old")}, FileRole::ByContent);
    const auto becomes = [&](const std::string& name) {
        return eventually([&] {
            workspace.poll();
            const auto& vectors = workspace.terrain().terrain().vectors;
            return !vectors.empty() && vectors[0].value && vectors[0].value->all.at(0).name == name;
        });
    };
    EXPECT_TRUE(becomes("Old"));
    // A watcher that is still starting goes by the file's time, which ticks only every few milliseconds.
    std::this_thread::sleep_for(Milliseconds(20));
    write_track("New");
    EXPECT_TRUE(becomes("New"));
}

} // namespace relievo::test
