// The real window: files, panels and the camera.
#include "support/real_window.hpp"

#include <csignal>
#include <thread>
#include <tuple>

namespace relievo::test {

TEST_F(RealWindow, OpensAPairThroughTheDialogDragsEachSliderAndFlies) {
    Desktop desktop({});
    desktop.click("Open DEM…");
    desktop.choose_in_dialog(dem);
    ASSERT_TRUE(desktop.title_becomes("hills.png"));
    expect_shows(desktop, {dem});
    desktop.click("Open Texture…");
    desktop.choose_in_dialog(texture);
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png")) << desktop.program().err();

    // Each slider acts before the button comes up.
    for (const auto& [slider, end] : {std::pair("Height range", 1), {"Size", 1}, {"Num", -1}}) {
        const Image before = desktop.terrain();
        const glm::ivec2 middle = desktop.centre_of(slider);
        const std::string row = std::to_string(middle.y);
        desktop.act({"mousemove", std::to_string(middle.x), row, "mousedown", "1", "mousemove",
                     std::to_string(middle.x + (end * middle.x)), row});
        EXPECT_GT(mean_difference(desktop.terrain(), before), 1) << slider;
        desktop.act({"mouseup", "1"});
    }
    expect_shows(desktop, {dem, texture, "--height", "100", "--size", "1000", "--num", "1"});
    desktop.click("Classic Unity");
    expect_shows(desktop, {dem, texture, "--height", "100", "--num", "20", "--sampling", "nearest"});
    desktop.click("Automatic detail");
    expect_shows(desktop, {dem, texture, "--height", "100"});

    // Dive at the ground for longer than it takes to reach it. From above it, ground fills the bottom of the
    // view.
    desktop.act({"mousemove", "600", "500", "click", "--repeat", "12", "4", "key", "Up"});
    desktop.act(
        {"keydown", "shift", "keydown", "q", "sleep", "2", "keyup", "q", "keyup", "shift", "key", "w"});
    const Image low = desktop.terrain();
    const auto painted = [](Rgba pixel) {
        return std::ranges::any_of(std::array{kRed, kGreen, kBlue, kYellow},
                                   [&](Rgba paint) { return same_hue(pixel, paint); });
    };
    EXPECT_GT(std::ranges::count_if(low.row(660), painted), 600);

    desktop.act({"key", "ctrl+q"});
    const Outcome outcome = desktop.program().wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(RealWindow, AMeasuredDemOpensLegibleAndItsTwoSlidersAgree) {
    Grid<float> metres = rough_heights({150, 100}, 2);
    std::ranges::for_each(metres.cells(), [](float& height) { height = 400 + (300 * height); });
    const std::string measured = write_raster(folder / "dem.tif", metres, utm(30));
    const Desktop desktop({dem, "--height", "70"});
    desktop.act({"key", "ctrl+l"});
    desktop.enter(measured);
    ASSERT_TRUE(desktop.title_becomes("dem.tif"));
    expect_shows(desktop, {measured});

    desktop.type_into_slider("Exaggeration", "2,5");
    desktop.drag_to_end("Size", false);
    expect_shows(desktop, {measured, "--exaggeration", "2.5", "--size", "10"});
    desktop.type_into_slider("Height range", "250");
    desktop.drag_to_end("Size", true);
    expect_shows(desktop, {measured, "--height", "250", "--size", "1000"});
    desktop.click("1×");
    expect_shows(desktop, {measured, "--exaggeration", "1", "--size", "1000"});
}

TEST_F(RealWindow, SortsDroppedFilesAndKeepsTheTerrainThroughABadOne) {
    Desktop desktop({});
    desktop.drop({texture, dem});
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png")) << desktop.program().err();

    const Image before = desktop.settled();
    desktop.drop({write_file(folder / "bad##.png", read_file(dem).substr(0, 500))});
    ASSERT_TRUE(eventually([&] {
        return desktop.program().err().find("bad##.png: the file is cut short") != std::string::npos;
    }));
    EXPECT_GT(mean_difference(desktop.settled(), before), 0.5) << "the message is on screen";
    desktop.act({"key", "Escape"});
    EXPECT_EQ(mean_difference(desktop.settled(), before), 0);

    desktop.click("Swap");
    ASSERT_TRUE(desktop.title_becomes("paint.png + hills.png"));
    desktop.click("Remove Texture");
    ASSERT_TRUE(desktop.title_becomes("paint.png"));
    expect_shows(desktop, {texture});
}

TEST_F(RealWindow, TheImportReportsOverridesDoWhatTheirFlagsDo) {
    const Desktop desktop({dem});
    const auto override_with = [&](const std::string& control, const std::string& text) {
        desktop.click(control);
        if (!text.empty()) {
            desktop.enter(text);
        }
    };
    desktop.act({"key", "i"});
    override_with("flip-dem", "");
    override_with("cell-size", "20x30");
    override_with("elevation-range", "100,900");
    std::ignore = desktop.settled();
    desktop.act({"key", "i"});
    expect_shows(desktop, {dem, "--flip-dem", "--cell-size", "20x30", "--elevation-range", "100,900"});
}

TEST_F(RealWindow, TheImportReportTakesFeetWhenTheyAreTheUnit) {
    const Desktop desktop(
        {dem, "--units", "feet", "--quality", "draft", "--cell-size", "10", "--exaggeration", "1"});
    desktop.act({"key", "i"});
    desktop.click("elevation-range");
    desktop.enter("0,1000");
    std::ignore = desktop.settled();
    desktop.act({"key", "i"});
    expect_shows(desktop, {dem, "--quality", "draft", "--cell-size", "10", "--exaggeration", "1",
                           "--elevation-range", "0,304.8"});
}

TEST_F(RealWindow, OffersToStretchAnImageThatMissesAFolderOfTiles) {
    const Folder tiles;
    Format format = utm(30);
    write_raster(tiles / "west.tif", rough_heights({60, 80}, 1), format);
    format.transform->at(0) += 1800;
    write_raster(tiles / "east.tif", rough_heights({60, 80}, 2), format);
    format.transform->at(0) += 90000;
    const std::string far = write_image(folder / "far.tif", quadrants({64, 64}), format);
    const Desktop desktop({"--texture", far, tiles / ""});
    desktop.click("Stretch It");
    expect_shows(desktop, {tiles / "", far, "--stretch-texture"});
}

TEST_F(RealWindow, ALookAndTheSunDialDoWhatTheirFlagsDo) {
    const Desktop desktop({dem});
    desktop.click("Atlas");
    desktop.click("Files");
    desktop.click("Light");
    const glm::ivec2 dial = desktop.centre_of("sun dial");
    desktop.drag(dial, dial + glm::ivec2(900, 0));
    expect_shows(desktop, {dem, "--look", "atlas", "--sun", "90,1"});
}

TEST_F(RealWindow, LosesNoInputWhileAFrameIsStuck) {
    Desktop desktop({dem});
    const glm::ivec2 wireframe = desktop.centre_of("Wireframe");
    const glm::ivec2 classic = desktop.centre_of("Classic Unity");
    const glm::ivec2 num = desktop.centre_of("Num");
    kill(desktop.program().id(), SIGSTOP);
    for (int i = 0; i < 5; ++i) {
        desktop.click(wireframe);
    }
    desktop.click(classic);
    desktop.act({"mousemove", std::to_string(num.x), std::to_string(num.y), "keydown", "ctrl", "click", "1",
                 "keyup", "ctrl", "key", "1", "2", "9", "BackSpace", "Return"});
    desktop.act({"key", "ctrl+l"});
    desktop.enter(texture);
    desktop.act({"mousemove", "700", "500"});
    kill(desktop.program().id(), SIGCONT);
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png")) << desktop.program().err();
    expect_shows(desktop, {dem, texture, "--wireframe", "--num", "12", "--sampling", "nearest"});
}

TEST_F(RealWindow, EveryGestureAndKeyMovesTheCameraAndHomeComesBack) {
    const Desktop desktop({dem, texture, "--quality", "draft"});
    const glm::ivec2 middle = desktop.centre_of("view");
    const Image home = desktop.terrain();
    const auto expect_moves = [&](const char* name, const std::function<void()>& gesture) {
        const Image before = desktop.terrain();
        gesture();
        EXPECT_GT(mean_difference(desktop.terrain(), before), 1) << name;
    };
    for (const int button : {1, 2, 3}) {
        expect_moves("drag", [&] { desktop.drag(middle, middle + 25, button); });
    }
    expect_moves("wheel", [&] { desktop.act({"click", "4"}); });
    expect_moves("double click", [&] { desktop.act({"click", "--repeat", "2", "--delay", "30", "1"}); });
    for (const char* key : {"s", "a", "e", "Left", "ctrl+Right", "minus", "n", "c"}) {
        expect_moves(key, [&] { desktop.act({"key", key}); });
    }
    desktop.act({"key", "h"});
    EXPECT_LT(mean_difference(desktop.terrain(), home), kSamePicture);
}

TEST_F(RealWindow, ThePanelWorksFromTheKeyboardAlone) {
    const Desktop desktop({dem, "--height", "20"});
    // From the heading to Height range; then on to Size.
    desktop.act(
        {"key", "Tab", "Down", "Right", "Right", "Down", "Down", "Return", "5", "0", "Return", "Escape"});
    expect_shows(desktop, {dem, "--height", "21.8", "--size", "50"});
}

TEST_F(RealWindow, OnAFrenchKeyboardMovementGoesByPositionAndShortcutsByLetter) {
    Desktop desktop({dem}, {}, {"setxkbmap", "fr"});
    const Image home = desktop.terrain();
    desktop.act({"key", "w"}); // Bottom row.
    EXPECT_EQ(mean_difference(desktop.terrain(), home), 0);
    desktop.act({"key", "z"}); // Where a US keyboard has W.
    EXPECT_GT(mean_difference(desktop.terrain(), home), 1);
    desktop.act({"key", "ctrl+q"}); // Where it has A.
    EXPECT_EQ(desktop.program().wait().status, 0);
}

TEST_F(RealWindow, ReadsOutTheGroundUnderTheCursorAndThenSleeps) {
    const Desktop desktop({dem});
    const auto readout_at = [&](const char* x, const char* y) {
        desktop.act({"mousemove", x, y});
        return desktop.settled().crop(desktop.widget("status bar"));
    };
    const Image sky = readout_at("400", "50");
    const Image ground = readout_at("790", "400");
    EXPECT_GT(mean_difference(ground, sky), 1);
    EXPECT_GT(mean_difference(ground, readout_at("700", "440")), 0.1);

    const long before = desktop.wake_ups();
    std::this_thread::sleep_for(std::chrono::seconds(2));
    EXPECT_EQ(desktop.wake_ups(), before);
}

TEST_F(RealWindow, KeepsItsPanelsAndItsHomeViewThroughResizingAndMinimising) {
    Desktop desktop({dem, "--quality", "draft"});
    const Image before = desktop.settled();
    for (int round = 0; round < 6; ++round) {
        desktop.resize({680, 400});
        desktop.resize({1500, 720});
    }
    desktop.minimise();
    const Image wide = desktop.settled();
    EXPECT_EQ(mean_difference(wide.crop({{0, 0}, {140, 120}}), before.crop({{0, 0}, {140, 120}})), 0);
    desktop.act({"key", "h"});
    EXPECT_LT(mean_difference(desktop.settled(), wide), kSamePicture);
    desktop.drag({700, 400}, {800, 400});
    std::ignore = desktop.settled();
    EXPECT_EQ(desktop.program().err(), "");
}

TEST_F(RealWindow, DoublesInSizeOnAHiDpiScreen) {
    const Desktop desktop(
        {dem}, {},
        {"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"});
    const Image before = desktop.settled();
    EXPECT_EQ(before.size(), glm::ivec2(2560, 1440));
    EXPECT_EQ(desktop.widget("side panel").size().x, 600);
    desktop.click("Wireframe");
    const CellRect view = desktop.widget("view");
    EXPECT_GT(mean_difference(desktop.settled().crop(view), before.crop(view)), 1);
}

TEST_F(RealWindow, ADraggedSliderLeavesNoTraceOnThePanel) {
    Desktop desktop({dem});
    const CellRect panel = desktop.widget("side panel");
    const glm::ivec2 middle = desktop.centre_of("Height range");
    const auto panel_after = [&](int offset, const Words& more) {
        desktop.act(Words{"mousemove", std::to_string(middle.x + offset), std::to_string(middle.y)} + more);
        return desktop.settled().crop(panel);
    };
    std::ignore = panel_after(0, {"mousedown", "1"});
    const Image first = panel_after(20, {});
    EXPECT_GT(mean_difference(panel_after(100, {}), first), 0.1);
    EXPECT_GT(mean_difference(panel_after(-100, {}), first), 0.1);
    EXPECT_EQ(mean_difference(panel_after(20, {}), first), 0);
}

TEST_F(RealWindow, WithNoDialogInstalledAsksForAPath) {
    const Desktop desktop({}, {"PATH=" + folder / ""});
    desktop.click("Open DEM…");
    std::ignore = desktop.settled();
    desktop.enter(texture);
    EXPECT_TRUE(desktop.title_becomes("paint.png")) << "as a DEM, although it is in colour";
}

} // namespace relievo::test
