// The real window: tools, pictures and export.
#include "navigation/markers.hpp"
#include "support/real_window.hpp"

#include <tuple>

namespace relievo::test {

TEST_F(RealWindow, SavesThePictureThatRenderDoesAndReturnsToAViewpoint) {
    const Words scene{dem,       texture,  "--camera", "-30,40,50,30,-35", "--resolution",
                      "200x150", "--look", "natural",  "--exaggeration",   "auto"};
    const Desktop desktop(scene);
    const Image before = desktop.terrain();
    desktop.click("Files");
    desktop.click("Viewpoints");
    desktop.click("Save Viewpoint");
    desktop.act({"key", "t"});
    EXPECT_GT(mean_difference(desktop.terrain(), before), 5);
    desktop.click("Go");
    desktop.act({"mousemove", "2", "2"});
    EXPECT_LT(mean_difference(desktop.terrain(), before), kSamePicture);

    desktop.act({"key", "ctrl+p"});
    desktop.enter(folder / "saved.png");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "saved.png"); }));
    ASSERT_EQ(
        relievo(Words{"render", "--quality", "best", "-o", folder / "out.png"} + scene, mesa_only()).status,
        0);
    EXPECT_EQ(mean_difference(read_image(folder / "saved.png"), read_image(folder / "out.png")), 0);
    EXPECT_LT(mean_difference(desktop.terrain(), before), kSamePicture);
}

TEST_F(RealWindow, ThePathFollowsClicksDragsAndDeleteAndSavesWhatProfilePrints) {
    // From the top, a pixel is a tenth of a cell, and the DEM fills the view from side to side.
    const std::string plane =
        write_raster(folder / "plane.tif", heights_from({99, 41}, [](int x, int) { return 3 * x; }), {});
    const Desktop desktop({plane, "--camera", "top", "--cell-size", "4"});
    const glm::ivec2 middle = desktop.centre_of("view");
    const auto pixel = [&](int column, int row) { return middle + 10 * glm::ivec2(column - 49, row - 20); };
    desktop.click("Measure");
    for (const glm::ivec2 at : {pixel(40, 10), pixel(60, 10), pixel(70, 25)}) {
        desktop.click(at);
    }
    desktop.act({"key", "Delete"});
    desktop.drag(pixel(60, 10), pixel(80, 10));
    desktop.drag(pixel(50, 30), pixel(52, 32), 2); // The camera still pans, and adds no point.
    desktop.click("Save CSV…");
    desktop.enter(folder / "path.csv");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "path.csv"); }));
    EXPECT_EQ(read_file(folder / "path.csv"),
              relievo({"profile", plane, "--cell-size", "4", "--from", "40,10", "--to", "80,10"}).out);

    desktop.act({"key", "Escape"});
    desktop.click(pixel(30, 30));
    const Image seen = desktop.settled();
    EXPECT_TRUE(same_hue(seen[pixel(62, 12)], MeasureTool::kInfo.colour)) << "it stays on show";
    EXPECT_FALSE(same_hue(seen[pixel(30, 30)], MeasureTool::kInfo.colour)) << "but takes no more clicks";
}

TEST_F(RealWindow, AnObserverAFloodAndADroppedTrackShowAsTheirFlagsDo) {
    const auto basins = [](int x, int y) { return 30 * (2 + std::cos(x / 8.0) + std::cos(y / 6.0)); };
    Format format = utm(10);
    format.transform = {{-5, 10, 0, 5, 0, -10}};
    const std::string ground = write_raster(folder / "basins.tif", heights_from({99, 67}, basins), format);
    const std::string track = write_file(
        folder / "track.geojson", R"({"type": "LineString", "coordinates": [[100, -600], [800, -200]]})");
    Desktop desktop({ground, "--camera", "top", "--water", "40"});
    const glm::ivec2 middle = desktop.centre_of("view");
    desktop.drop({track});
    desktop.act({"key", "3"});
    desktop.click(middle + 50);
    desktop.drag(middle + 50, middle + glm::ivec2(10, 40));
    desktop.act({"key", "4"});
    desktop.click(middle + glm::ivec2(260, -140));
    desktop.act({"key", "Escape"});
    expect_shows(desktop,
                 {ground, track, "--observer", "500,-370", "--water", "40", "--flood-from", "750,-190"});
    EXPECT_EQ(desktop.program().err(), "");
}

TEST_F(RealWindow, ExportsADrawnCropAsTheCommandDoes) {
    const std::string hills = write_raster(folder / "hills.tif", rough_heights({99, 41}, 1), {});
    const Desktop desktop({hills, "--camera", "top", "--max-error", "0.01"});
    desktop.act({"key", "ctrl+e"});
    const CellRect view = desktop.widget("view");
    const auto pixel = [&](int column, int row) {
        return (view.begin + view.end) / 2 + glm::ivec2(column - 49, row - 20) * view.size().x / 98;
    };
    desktop.drag(pixel(80, 30), pixel(40, 10));
    desktop.click("Export…");
    desktop.enter(folder / "window.glb");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "window.glb"); }));
    const auto counts = [](const std::string& file) {
        const std::string report = run({"assimp", "info", file}).out;
        return report.substr(report.find("Nodes:"));
    };
    ASSERT_EQ(relievo({"export", hills, "--exaggeration", "auto", "--max-error", "0.01", "--crop",
                       "40,10,80,30", "-o", folder / "command.glb"})
                  .status,
              0);
    EXPECT_EQ(counts(folder / "window.glb"), counts(folder / "command.glb"));
}

} // namespace relievo::test
