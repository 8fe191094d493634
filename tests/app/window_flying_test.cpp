// The real window: walking, viewpoints, and the ways round the panels.
#include "support/real_window.hpp"

#include <gmock/gmock.h>

namespace relievo::test {

TEST_F(RealWindow, StandsWhereItIsRightClickedAndWalksAtEyeHeight) {
    constexpr double kEyeHeight = 0.17 * 0.9996; // A unit is 10 m of UTM, whose grid is a little short.
    const Desktop desktop(
        {write_raster(folder / "plain.tif", Grid<float>({101, 101}, 300.0F), utm(10)), "--quality", "draft"});
    const glm::ivec2 middle = desktop.centre_of("view");
    desktop.act({"mousemove", std::to_string(middle.x), std::to_string(middle.y), "click", "3"});
    desktop.click("Stand Here");
    std::ignore = desktop.settled();
    const Camera standing = std::get<Camera>(saved_scene(desktop, folder / "a.relievo").viewpoint);
    EXPECT_NEAR(standing.position.y, kEyeHeight, 1e-6);

    desktop.drag(middle, middle + glm::ivec2(150, 100));
    desktop.act({"keydown", "w", "sleep", "0.5", "keyup", "w"});
    std::ignore = desktop.settled();
    const Camera moved = std::get<Camera>(saved_scene(desktop, folder / "b.relievo").viewpoint);
    EXPECT_NEAR(moved.position.y, kEyeHeight, 1e-6);
    EXPECT_GT(moved.heading, 10);
    EXPECT_GT(moved.position.x, standing.position.x);

    desktop.click("Viewpoints");
    desktop.click("Save Viewpoint");
    desktop.click("Home");
    desktop.click("Go");
    std::ignore = desktop.settled();
    desktop.act({"keydown", "w", "sleep", "0.5", "keyup", "w"});
    std::ignore = desktop.settled();
    EXPECT_NEAR(std::get<Camera>(saved_scene(desktop, folder / "c.relievo").viewpoint).position.y, kEyeHeight,
                1e-6)
        << "a viewpoint that was saved while standing resumes the walk";
}

TEST_F(RealWindow, ViewpointsFitTheWindowAndCanBeReorderedTimedAndScrubbed) {
    Words arguments{dem, texture, "--quality", "draft"};
    for (int i = 0; i < 5; ++i) {
        arguments = arguments + Words{"--viewpoint", fmt::format("{}={},40,60,0,-35", i, 10 * i)};
    }
    const Desktop desktop(arguments);
    desktop.click("Viewpoints");
    EXPECT_LT(desktop.widget("Duration").end.y, desktop.widget("status bar").begin.y);
    desktop.click("Edit…", 4);
    desktop.type_into_slider("Hold for", "2");
    desktop.click("Move Up");
    desktop.drag_to_end("Time", true);
    desktop.click("Save Video…");
    desktop.type_into_slider("Duration", "17", 1); // The side panel has one too.
    desktop.click("Cancel");

    const Scene scene = saved_scene(desktop, folder / "a.relievo");
    EXPECT_EQ(scene.viewpoints.at(3).name, "4");
    EXPECT_EQ(scene.viewpoints.at(3).hold, 2);
    EXPECT_EQ(scene.picture.seconds, 17);
    EXPECT_NEAR(std::get<Camera>(scene.viewpoint).position.x, 30, 1e-6);
}

TEST_F(RealWindow, EscapeClosesTheInnermostThingAndMenusWorkFromTheKeyboard) {
    const Desktop desktop({dem, "--quality", "draft"});
    desktop.act({"mousemove", "2", "700"});
    const Image before = desktop.terrain();
    desktop.act({"key", "alt+v", "Escape"});
    EXPECT_EQ(mean_difference(desktop.terrain(), before), 0);

    desktop.act({"key", "ctrl+p"});
    desktop.click("sizes");
    desktop.act({"key", "Escape"});
    desktop.click("Cancel"); // The sheet is still there.

    desktop.act({"key", "F7", "Escape"});
    EXPECT_EQ(desktop.widget("view").end.x, 1280);

    // File, Help, File, Edit and View, then into Memory Budget and out, and round to Top View.
    desktop.act(
        {"key", "F10", "Left", "Right", "Right", "Right", "Up", "Right", "Left", "Down", "Down", "Return"});
    const Image top = desktop.terrain();
    EXPECT_LT(mean_difference(top, rendered(desktop, {dem, "--quality", "draft", "--camera", "top"})),
              kSamePicture);

    desktop.act({"key", "h"});
    EXPECT_GT(mean_difference(desktop.terrain(), top), 1);
    desktop.act({"key", "alt+v", "Down", "Return"}); // Top View.
    EXPECT_LT(mean_difference(desktop.terrain(), top), kSamePicture);
}

TEST_F(RealWindow, ADoubleClickTypesIntoASliderAndThePanelsCanBeHidden) {
    const Desktop desktop({dem, "--height", "11"});
    const CellRect slider = desktop.widget("Height range");
    desktop.act({"mousemove", std::to_string(slider.end.x - 15), std::to_string(slider.begin.y + 8), "click",
                 "--repeat", "2", "--delay", "30", "1"});
    std::ignore = desktop.settled();
    desktop.act({"key", "Return"});
    desktop.type_into_slider("Size", "50");
    expect_shows(desktop, {dem, "--height", "11", "--size", "50"});

    desktop.act({"key", "F9"});
    EXPECT_EQ(desktop.widget("view"), full_rect({1280, 720}));
    desktop.act({"key", "Escape"});
    EXPECT_EQ(desktop.widget("view").begin.x, 300);
}

TEST_F(RealWindow, ADialogThatFailsSaysWhyAndAsksForAPath) {
    const std::string zenity =
        write_file(folder / "zenity", "#!/bin/sh\necho 'cannot open display' >&2\nexit 1\n");
    std::filesystem::permissions(zenity, std::filesystem::perms::owner_all);
    Desktop desktop({}, {"PATH=" + folder / ""});
    desktop.click("Open DEM…");
    std::ignore = desktop.settled();
    EXPECT_THAT(desktop.program().err(), testing::HasSubstr("(zenity) failed: cannot open display"));
    desktop.enter(dem);
    EXPECT_TRUE(desktop.title_becomes("hills.png"));
}

} // namespace relievo::test
