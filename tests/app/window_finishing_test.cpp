// The real window: cuts, prints, posters and web pages.
#include "support/real_window.hpp"

namespace relievo::test {
namespace {

bool appears(const std::string& file) {
    return eventually([&] { return std::filesystem::exists(file); });
}

} // namespace

TEST_F(RealWindow, ACropIsResizedMovedTypedAndCleared) {
    const std::string hills = write_raster(folder / "hills.tif", rough_heights({99, 41}, 1), {});
    const Desktop desktop({hills, "--camera", "top", "--quality", "draft", "--crop", "40,10,70,30"});
    desktop.act({"key", "ctrl+e"});
    const CellRect view = desktop.widget("view");
    const auto pixel = [&](int column, int row) {
        return (view.begin + view.end) / 2 + glm::ivec2(column - 49, row - 20) * view.size().x / 98;
    };
    const auto crop_is = [&](const char* name, glm::dvec4 corners) {
        const MapPoints crop = saved_scene(desktop, folder / name).tools.crop;
        ASSERT_EQ(crop.size(), 2);
        EXPECT_LT(glm::distance(glm::dvec4(glm::dvec2(crop[0]), glm::dvec2(crop[1])), corners), 0.3) << name;
    };
    desktop.click(pixel(85, 20));
    desktop.drag(pixel(70, 20), pixel(60, 25)); // The middle of a side moves only that side.
    desktop.drag(pixel(50, 15), pixel(65, 38)); // It stops at the DEM's edge.
    crop_is("moved.relievo", {55, 20, 75, 40});
    desktop.click("Crop to");
    desktop.enter("90, 35");
    crop_is("typed.relievo", {55, 20, 90, 35});
    desktop.click("Clear Crop");
    EXPECT_EQ(saved_scene(desktop, folder / "cleared.relievo").tools.crop, MapPoints());
}

TEST_F(RealWindow, ACutThatIsDrawnShowsAndPrintsAsItsSceneDoes) {
    const Desktop desktop({dem, texture, "--camera", "top", "--max-error", "0.02"});
    desktop.act({"key", "ctrl+e"});
    const glm::ivec2 middle = desktop.centre_of("view");
    desktop.click("Cut to");
    desktop.click("Draw on the Ground");
    for (const glm::ivec2 corner :
         {glm::ivec2(-150, -200), {300, -100}, {320, 50}, {300, 200}, {-150, 200}, {-190, 0}}) {
        desktop.click(middle + corner);
    }
    desktop.act({"key", "Delete"});
    desktop.act({"key", "Return"});
    const std::string cut = folder / "cut.relievo";
    EXPECT_EQ(saved_scene(desktop, cut).tools.cut_corners.size(), 5);
    desktop.click("Close");
    expect_shows(desktop, {cut});

    desktop.act({"key", "ctrl+e"});
    desktop.click("destination");
    desktop.click("3D print: STL");
    desktop.click("Name");
    desktop.click("Title");
    desktop.enter("Hills");
    const CellRect preview = desktop.widget("solid");
    const Image from_above = desktop.settled().crop(preview);
    desktop.drag(desktop.centre_of("solid"), desktop.centre_of("solid") - glm::ivec2(0, 100));
    EXPECT_GT(mean_difference(desktop.settled().crop(preview), from_above), 5);
    desktop.click("Export…");
    desktop.enter(folder / "window.stl");
    ASSERT_TRUE(appears(folder / "window.stl"));

    const std::string scene = folder / "a.relievo";
    EXPECT_EQ(saved_scene(desktop, scene).text.title, "Hills");
    ASSERT_EQ(relievo({"export", scene, "-o", folder / "command.stl"}).status, 0);
    EXPECT_TRUE(read_file(folder / "window.stl") == read_file(folder / "command.stl"));

    desktop.click("destination");
    desktop.click("Web page");
    desktop.click("Export…");
    desktop.enter(folder / "window.html");
    ASSERT_TRUE(appears(folder / "window.html"));
    EXPECT_NE(read_file(folder / "window.html").find("<title>Hills</title>"), std::string::npos);
}

TEST_F(RealWindow, ThePagesPreviewIsThePictureThatIsSaved) {
    const Desktop desktop({dem, "--legend", "--dpi", "40"});
    desktop.act({"key", "ctrl+p"});
    desktop.click("Paper");
    desktop.click("A4");
    desktop.click("Portrait");
    // At any other size, the preview's rules would fall between pixels.
    constexpr glm::ivec2 kA4(331, 468);
    desktop.resize({1280, 720 + kA4.y - desktop.widget("page").size().y});
    const CellRect page = desktop.widget("page");
    ASSERT_EQ(page.size(), kA4);
    desktop.drag(desktop.centre_of("page legend"), page.begin + page.size() / glm::ivec2(2, 5));
    desktop.act({"mousemove", std::to_string(desktop.centre_of("page").x),
                 std::to_string(desktop.centre_of("page").y), "click", "--repeat", "2", "--delay", "60",
                 "1"});
    std::ignore = desktop.widget("Label");
    desktop.enter("Peak");
    desktop.click("Title");
    desktop.enter("Hills");
    const Image preview = desktop.settled().crop(desktop.widget("page"));
    desktop.click("Cancel");

    const std::string file = folder / "a.relievo";
    const Scene scene = saved_scene(desktop, file);
    EXPECT_LT(glm::distance(scene.picture.legend_at.value(), {0.5, 0.2}), 0.01);
    EXPECT_EQ(scene.text.labels.at(0).words, "Peak");
    ASSERT_EQ(relievo({"render", file, "--camera", "home", "-o", folder / "out.png"}, mesa_only()).status, 0);
    EXPECT_LT(mean_difference(preview, read_image(folder / "out.png")), 0.5);
}

} // namespace relievo::test
