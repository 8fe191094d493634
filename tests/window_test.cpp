// The real window. What it shows is compared with what `relievo render` draws for the same settings.
#include "support/desktop.hpp"
#include "support/fixtures.hpp"
#include "terrain/markers.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace relievo::test {
namespace {

// The layout at 1280x720.
constexpr Window kView{{300, 26}, {1280, 694}};
constexpr Window kClearOfOverlays{{0, 0}, {860, 668}};
constexpr Window kReadout{{0, 694}, {400, 720}};
constexpr int kHeightRow = 71;
constexpr int kSizeRow = 104; // Rows from here down are 33 lower if there is an exaggeration.
constexpr int kNumRow = 137;
constexpr glm::ivec2 kAutomaticBox(27, 192);
constexpr glm::ivec2 kClassic(220, 192);
constexpr glm::ivec2 kWireframe(179, 225);
constexpr glm::ivec2 kAtlas(95, 287);
constexpr glm::ivec2 kFilesGroup(150, 324);
constexpr glm::ivec2 kOpenDem(80, 415);
constexpr glm::ivec2 kOpenTexture(220, 417);
constexpr glm::ivec2 kSwap(80, 450);
constexpr glm::ivec2 kRemoveTexture(220, 450);
// With every group closed.
constexpr glm::ivec2 kLightGroup(150, 372);
constexpr glm::ivec2 kViewpointsGroup(150, 420);
constexpr glm::ivec2 kSunDial(60, 434);
constexpr glm::ivec2 kSaveViewpoint(80, 450);
constexpr glm::ivec2 kFirstViewpoint(34, 483);
constexpr glm::ivec2 kReportRange(1180, 172); // The import report of a 16-bit PNG.
constexpr glm::ivec2 kReportCell(1180, 224);
constexpr glm::ivec2 kReportFlip(986, 403);
constexpr glm::ivec2 kStretchIt(900, 65);
constexpr glm::ivec2 kMeasureTool(417, 13);
constexpr glm::ivec2 kSaveCsv(380, 90);
constexpr glm::ivec2 kExportButton(440, 223);
constexpr glm::ivec2 kSaveFirst(-118, 32); // From the middle of the window.
constexpr glm::ivec2 kMiddle(790, 360);

/// Not 0: a frame that is cheap enough stays on show as the final one, with its morphed mesh.
constexpr double kSamePicture = 0.05;

Image terrain_in(const Image& window) {
    return window.crop(kView).crop(kClearOfOverlays);
}

class RealWindow : public testing::Test {
protected:
    /// Checks the window against a render. From the top, so that it does not depend on the camera's history.
    void expect_shows(const Desktop& desktop, const Words& settings) {
        desktop.act({"mousemove", "600", "10", "key", "t"});
        const Image seen = terrain_in(desktop.settled());
        ASSERT_EQ(
            relievo(Words{"render", "-o", folder / "out.png", "--resolution", "980x668", "--camera", "top"} +
                        settings,
                    mesa_only())
                .status,
            0);
        EXPECT_LT(mean_difference(seen, read_image(folder / "out.png").crop(kClearOfOverlays)), kSamePicture)
            << testing::PrintToString(settings);
    }

    Folder folder;
    const std::string dem = write_heightmap(folder / "hills.png", rough_heights({150, 100}, 1));
    const std::string texture = write_image(folder / "paint.png", quadrants({64, 64}));
};

} // namespace

TEST_F(RealWindow, OpensAPairThroughTheDialogDragsEachSliderAndFlies) {
    Desktop desktop({});
    desktop.click(kOpenDem);
    desktop.choose_in_dialog(dem);
    ASSERT_TRUE(desktop.title_becomes("hills.png"));
    expect_shows(desktop, {dem});
    desktop.click(kOpenTexture);
    desktop.choose_in_dialog(texture);
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png"));

    // Each slider acts before the button comes up.
    for (const auto& [row, end] : {std::pair(kHeightRow, 299), {kSizeRow, 299}, {kNumRow, 0}}) {
        const Image before = terrain_in(desktop.settled());
        desktop.act({"mousemove", "150", std::to_string(row), "mousedown", "1", "mousemove",
                     std::to_string(end), std::to_string(row)});
        EXPECT_GT(mean_difference(terrain_in(desktop.settled()), before), 1) << row;
        desktop.act({"mouseup", "1"});
    }
    expect_shows(desktop, {dem, texture, "--height", "100", "--size", "1000", "--num", "1"});
    desktop.click(kClassic);
    expect_shows(desktop, {dem, texture, "--height", "100", "--num", "20", "--sampling", "nearest"});
    desktop.click(kAutomaticBox);
    expect_shows(desktop, {dem, texture, "--height", "100"});

    // Dive at the ground for longer than it takes to reach it. From above it, ground fills the bottom of the
    // view.
    desktop.act({"mousemove", "600", "500", "click", "--repeat", "12", "4", "key", "Up"});
    desktop.act(
        {"keydown", "shift", "keydown", "q", "sleep", "2", "keyup", "q", "keyup", "shift", "key", "w"});
    const Image low = terrain_in(desktop.settled());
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

TEST_F(RealWindow, AMeasuredDemOpensAtTrueScaleAndItsTwoSlidersAgree) {
    Grid<float> metres = rough_heights({150, 100}, 2);
    std::ranges::for_each(metres.cells(), [](float& height) { height = 400 + (300 * height); });
    const std::string measured = write_raster(folder / "dem.tif", metres, utm(30));
    const Desktop desktop({dem, "--height", "70"});
    desktop.act({"key", "ctrl+l"});
    desktop.enter(measured);
    ASSERT_TRUE(desktop.title_becomes("dem.tif"));
    expect_shows(desktop, {measured});

    desktop.click({24, kHeightRow}); // Just off the middle of the handle.
    expect_shows(desktop, {measured});
    desktop.act(
        {"mousemove", "100", std::to_string(kSizeRow), "keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    desktop.enter("2,5");
    desktop.drag({150, kSizeRow + 33}, {0, kSizeRow + 33});
    expect_shows(desktop, {measured, "--exaggeration", "2.5", "--size", "10"});
    desktop.act(
        {"mousemove", "100", std::to_string(kHeightRow), "keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    desktop.enter("250");
    desktop.drag({150, kSizeRow + 33}, {299, kSizeRow + 33});
    expect_shows(desktop, {measured, "--height", "250", "--size", "1000"});
    desktop.click({258, kSizeRow});
    expect_shows(desktop, {measured, "--size", "1000"});
}

TEST_F(RealWindow, SortsDroppedFilesAndKeepsTheTerrainThroughABadOne) {
    Desktop desktop({});
    desktop.drop({texture, dem});
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png"));

    const Image before = desktop.settled();
    desktop.drop({write_file(folder / "bad##.png", read_file(dem).substr(0, 500))});
    ASSERT_TRUE(eventually([&] {
        return desktop.program().err().find("bad##.png: the file is cut short") != std::string::npos;
    }));
    EXPECT_GT(mean_difference(desktop.settled(), before), 0.5) << "the message is on screen";
    desktop.act({"key", "Escape"});
    EXPECT_EQ(mean_difference(desktop.settled(), before), 0);

    desktop.click(kSwap);
    ASSERT_TRUE(desktop.title_becomes("paint.png + hills.png"));
    desktop.click(kRemoveTexture);
    ASSERT_TRUE(desktop.title_becomes("paint.png"));
    expect_shows(desktop, {texture});
}

TEST_F(RealWindow, TheImportReportsOverridesDoWhatTheirFlagsDo) {
    const Desktop desktop({dem});
    const auto override_with = [&](glm::ivec2 control, const std::string& text) {
        std::ignore = desktop.settled();
        desktop.click(control);
        if (!text.empty()) {
            desktop.enter(text);
        }
    };
    desktop.act({"key", "i"});
    override_with(kReportFlip, "");
    override_with(kReportCell, "20x30");
    override_with(kReportRange, "100,900");
    std::ignore = desktop.settled();
    desktop.act({"key", "i"});
    expect_shows(desktop, {dem, "--flip-dem", "--cell-size", "20x30", "--elevation-range", "100,900"});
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
    std::ignore = desktop.settled();
    desktop.click(kStretchIt);
    expect_shows(desktop, {tiles / "", far, "--stretch-texture"});
}

TEST_F(RealWindow, ALookAndTheSunDialDoWhatTheirFlagsDo) {
    const Desktop desktop({dem});
    desktop.click(kAtlas);
    desktop.click(kFilesGroup);
    desktop.click(kLightGroup);
    desktop.drag(kSunDial, kSunDial + glm::ivec2(900, 0));
    expect_shows(desktop, {dem, "--look", "atlas", "--sun", "90,1"});
}

TEST_F(RealWindow, SavesThePictureThatRenderDoesAndReturnsToAViewpoint) {
    const Words scene{dem, texture, "--camera", "-30,40,50,30,-35", "--resolution", "200x150"};
    const Desktop desktop(scene);
    const Image before = terrain_in(desktop.settled());
    desktop.click(kFilesGroup);
    desktop.click(kViewpointsGroup);
    desktop.click(kSaveViewpoint);
    desktop.act({"key", "t"});
    EXPECT_GT(mean_difference(terrain_in(desktop.settled()), before), 5);
    desktop.click(kFirstViewpoint);
    desktop.act({"mousemove", "600", "10"});
    EXPECT_LT(mean_difference(terrain_in(desktop.settled()), before), kSamePicture);

    desktop.act({"key", "ctrl+p"});
    desktop.enter(folder / "saved.png");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "saved.png"); }));
    ASSERT_EQ(
        relievo(Words{"render", "--quality", "best", "-o", folder / "out.png"} + scene, mesa_only()).status,
        0);
    EXPECT_EQ(mean_difference(read_image(folder / "saved.png"), read_image(folder / "out.png")), 0);
    EXPECT_LT(mean_difference(terrain_in(desktop.settled()), before), kSamePicture);
}

TEST_F(RealWindow, ThePathFollowsClicksDragsAndDeleteAndSavesWhatProfilePrints) {
    // From the top, a pixel is a tenth of a cell, and the DEM fills the view from side to side.
    const std::string plane =
        write_raster(folder / "plane.tif", heights_from({99, 41}, [](int x, int) { return 3 * x; }), {});
    const auto pixel = [](int column, int row) { return kMiddle + 10 * glm::ivec2(column - 49, row - 20); };
    const Desktop desktop({plane, "--camera", "top", "--cell-size", "4"});
    std::ignore = desktop.settled();
    desktop.click(kMeasureTool);
    for (const glm::ivec2 at : {pixel(40, 10), pixel(60, 10), pixel(70, 25)}) {
        desktop.click(at);
    }
    desktop.act({"key", "Delete"});
    desktop.drag(pixel(60, 10), pixel(80, 10));
    desktop.drag(pixel(50, 30), pixel(52, 32), 2); // The camera still pans, and adds no point.
    std::ignore = desktop.settled();
    desktop.click(kSaveCsv);
    desktop.enter(folder / "path.csv");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "path.csv"); }));
    EXPECT_EQ(read_file(folder / "path.csv"),
              relievo({"profile", plane, "--cell-size", "4", "--from", "40,10", "--to", "80,10"}).out);

    desktop.act({"key", "Escape"});
    desktop.click(pixel(30, 30));
    const Image seen = desktop.settled();
    EXPECT_TRUE(same_hue(seen[pixel(62, 12)], kPathColour)) << "it stays on show";
    EXPECT_FALSE(same_hue(seen[pixel(30, 30)], kPathColour)) << "but takes no more clicks";
}

TEST_F(RealWindow, AnObserverAFloodAndADroppedTrackShowAsTheirFlagsDo) {
    const auto basins = [](int x, int y) { return 30 * (2 + std::cos(x / 8.0) + std::cos(y / 6.0)); };
    Format format = utm(10);
    format.transform = {{-5, 10, 0, 5, 0, -10}};
    const std::string ground = write_raster(folder / "basins.tif", heights_from({99, 67}, basins), format);
    const std::string track = write_file(
        folder / "track.geojson", R"({"type": "LineString", "coordinates": [[100, -600], [800, -200]]})");
    Desktop desktop({ground, "--camera", "top", "--water", "40"});
    std::ignore = desktop.settled();
    desktop.drop({track});
    desktop.act({"key", "3"});
    desktop.click(kMiddle + 50);
    desktop.drag(kMiddle + 50, kMiddle + glm::ivec2(10, 40));
    desktop.act({"key", "4"});
    desktop.click(kMiddle + glm::ivec2(260, -140));
    desktop.act({"key", "Escape"});
    expect_shows(desktop,
                 {ground, track, "--observer", "500,-370", "--water", "40", "--flood-from", "750,-190"});
    EXPECT_EQ(desktop.program().err(), "");
}

TEST_F(RealWindow, ExportsADrawnCropAsTheCommandDoes) {
    const std::string hills = write_raster(folder / "hills.tif", rough_heights({99, 41}, 1), {});
    const auto pixel = [](int column, int row) { return kMiddle + 10 * glm::ivec2(column - 49, row - 20); };
    const Desktop desktop({hills, "--camera", "top", "--max-error", "0.01"});
    std::ignore = desktop.settled();
    desktop.act({"key", "ctrl+e"});
    desktop.drag(pixel(80, 30), pixel(40, 10));
    std::ignore = desktop.settled();
    desktop.click(kExportButton);
    desktop.enter(folder / "window.glb");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "window.glb"); }));
    const auto counts = [](const std::string& file) {
        const std::string report = run({"assimp", "info", file}).out;
        return report.substr(report.find("Nodes:"));
    };
    ASSERT_EQ(relievo({"export", hills, "--max-error", "0.01", "--crop", "40,10,80,30", "-o",
                       folder / "command.glb"})
                  .status,
              0);
    EXPECT_EQ(counts(folder / "window.glb"), counts(folder / "command.glb"));
}

TEST_F(RealWindow, ASavedSceneRendersAsTheWindowAndAsksWhereItsFilesWent) {
    const std::string scene = folder / "a.relievo";
    {
        Desktop desktop({dem, texture, "--look", "clay", "--surface", "texture", "--path", "20,20,100,80"});
        std::ignore = desktop.settled();
        desktop.drag(kMiddle + 100, kMiddle + 130);
        desktop.click(kWireframe);
        desktop.act({"key", "ctrl+s"});
        desktop.enter(scene);
        ASSERT_TRUE(desktop.title_becomes("a.relievo"));
        ASSERT_EQ(relievo({"render", scene, "--resolution", "980x668", "-o", folder / "out.png"}, mesa_only())
                      .status,
                  0);
        desktop.act({"mousemove", "900", "10"});
        EXPECT_LT(mean_difference(terrain_in(desktop.settled()),
                                  read_image(folder / "out.png").crop(kClearOfOverlays)),
                  kSamePicture);
        desktop.act({"key", "ctrl+q"});
        EXPECT_EQ(desktop.program().wait().status, 0) << "with nothing to lose, it does not ask";
    }
    const Folder elsewhere;
    std::filesystem::rename(dem, elsewhere / "renamed.png");
    std::filesystem::rename(texture, elsewhere / "paint.png");
    const Desktop desktop({scene});
    std::ignore = desktop.settled();
    desktop.enter(elsewhere / "renamed.png");
    ASSERT_TRUE(desktop.title_becomes("a.relievo"));
    EXPECT_LT(
        mean_difference(terrain_in(desktop.settled()), read_image(folder / "out.png").crop(kClearOfOverlays)),
        kSamePicture);
}

TEST_F(RealWindow, UndoTakesBackADragAPointOrAFileAtATime) {
    const Desktop desktop({dem});
    std::ignore = desktop.settled();
    desktop.drag({150, kHeightRow}, {299, kHeightRow});
    desktop.act({"key", "3"});
    desktop.click(kMiddle);
    desktop.act({"key", "Escape"});
    std::ignore = desktop.settled();
    desktop.drop({texture});
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png"));
    desktop.act({"key", "ctrl+z"});
    ASSERT_TRUE(desktop.title_becomes("hills.png"));
    desktop.act({"key", "ctrl+z"});
    expect_shows(desktop, {dem, "--height", "100"});
    desktop.act({"key", "ctrl+z"});
    expect_shows(desktop, {dem});
    desktop.act({"key", "ctrl+shift+z"});
    expect_shows(desktop, {dem, "--height", "100"});
}

TEST_F(RealWindow, QuittingAsksBeforeLosingAPinAndKeepsPreferencesOutOfTheWay) {
    const Folder state;
    const Words environment{"XDG_CONFIG_HOME=" + state / "config", "XDG_STATE_HOME=" + state / "state"};
    {
        Desktop desktop({dem}, environment);
        std::ignore = desktop.settled();
        desktop.act({"key", "1"});
        desktop.click(kMiddle);
        desktop.act({"key", "alt+F4"});
        std::ignore = desktop.settled();
        desktop.act({"key", "Escape"});
        desktop.resize({1100, 600});
        desktop.act({"key", "ctrl+q"});
        std::ignore = desktop.settled();
        desktop.click(glm::ivec2(550, 300) + kSaveFirst);
        desktop.enter(folder / "pinned");
        EXPECT_EQ(desktop.program().wait().status, 0);
    }
    EXPECT_THAT(read_file(folder / "pinned.relievo"), testing::HasSubstr("\"pin\""));
    EXPECT_THAT(read_file(state / "state/relievo/state.json"), testing::HasSubstr(folder / "pinned.relievo"));
    EXPECT_EQ(Desktop({}, environment).settled().size(), glm::ivec2(1100, 600));
}

TEST_F(RealWindow, ReloadsAChangedFileWithTheCameraStillButNotAHalfWrittenOne) {
    const Words camera{"--camera", "-30,40,50,30,-35"};
    Desktop desktop(Words{dem, texture} + camera);
    const Image before = terrain_in(desktop.settled());
    const std::string other = read_file(write_heightmap(folder / "other.png", rough_heights({150, 100}, 2)));
    write_file(dem, other.substr(0, other.size() / 2));
    ASSERT_TRUE(eventually([&] { return desktop.program().err().find("cut short") != std::string::npos; }));
    desktop.act({"key", "Escape"});
    EXPECT_EQ(mean_difference(terrain_in(desktop.settled()), before), 0);

    write_file(dem, other);
    std::filesystem::rename(write_image(folder / "new.png", Image({8, 8}, kRed)), texture);
    ASSERT_EQ(
        relievo(Words{"render", dem, texture, "--resolution", "980x668", "-o", folder / "out.png"} + camera,
                mesa_only())
            .status,
        0);
    const Image expected = read_image(folder / "out.png").crop(kClearOfOverlays);
    EXPECT_TRUE(
        eventually([&] { return mean_difference(terrain_in(desktop.settled()), expected) < kSamePicture; }));
}

TEST_F(RealWindow, ShowsANameInAnyScriptAsItIs) {
    const auto name_as_shown = [&](const std::string& name) {
        std::filesystem::copy(dem, folder / name);
        const Desktop desktop({folder / name});
        EXPECT_TRUE(desktop.title_becomes(name));
        return desktop.settled().crop({{0, 335}, {300, 362}});
    };
    const Image first = name_as_shown("é %s##山.png");
    EXPECT_GT(mean_difference(first, name_as_shown("é %s##川.png")), 0.05);
}

TEST_F(RealWindow, LosesNoInputWhileAFrameIsStuck) {
    Desktop desktop({dem});
    std::ignore = desktop.settled();
    kill(desktop.program().id(), SIGSTOP);
    for (int i = 0; i < 5; ++i) {
        desktop.click(kWireframe);
    }
    desktop.click(kClassic);
    desktop.act({"mousemove", "100", std::to_string(kNumRow), "keydown", "ctrl", "click", "1", "keyup",
                 "ctrl", "key", "1", "2", "9", "BackSpace", "Return"});
    desktop.act({"key", "ctrl+l"});
    desktop.enter(texture);
    desktop.act({"mousemove", "700", "500"});
    kill(desktop.program().id(), SIGCONT);
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png"));
    expect_shows(desktop, {dem, texture, "--wireframe", "--num", "12", "--sampling", "nearest"});
}

TEST_F(RealWindow, EveryGestureAndKeyMovesTheCameraAndHomeComesBack) {
    const Desktop desktop({dem, texture, "--quality", "draft"});
    const Image home = terrain_in(desktop.settled());
    const auto expect_moves = [&](const char* name, const std::function<void()>& gesture) {
        const Image before = terrain_in(desktop.screenshot());
        gesture();
        EXPECT_GT(mean_difference(terrain_in(desktop.settled()), before), 1) << name;
    };
    for (const int button : {1, 2, 3}) {
        expect_moves("drag", [&] { desktop.drag(kMiddle, kMiddle + 25, button); });
    }
    expect_moves("wheel", [&] { desktop.act({"click", "4"}); });
    expect_moves("double click", [&] { desktop.act({"click", "--repeat", "2", "--delay", "30", "1"}); });
    for (const char* key : {"s", "a", "e", "Left", "ctrl+Right", "minus", "n", "c"}) {
        expect_moves(key, [&] { desktop.act({"key", key}); });
    }
    desktop.act({"key", "h"});
    EXPECT_LT(mean_difference(terrain_in(desktop.settled()), home), kSamePicture);
}

TEST_F(RealWindow, ThePanelWorksFromTheKeyboardAlone) {
    const Desktop desktop({dem});
    // Height range has the highlight first; then on to Size.
    desktop.act({"key", "Tab", "Right", "Right", "Down", "Return", "5", "0", "Return", "Escape"});
    expect_shows(desktop, {dem, "--height", "21.8", "--size", "50"});
}

TEST_F(RealWindow, OnAFrenchKeyboardMovementGoesByPositionAndShortcutsByLetter) {
    Desktop desktop({dem}, {}, {"setxkbmap", "fr"});
    const Image home = terrain_in(desktop.settled());
    desktop.act({"key", "w"}); // Bottom row.
    EXPECT_EQ(mean_difference(terrain_in(desktop.settled()), home), 0);
    desktop.act({"key", "z"}); // Where a US keyboard has W.
    EXPECT_GT(mean_difference(terrain_in(desktop.settled()), home), 1);
    desktop.act({"key", "ctrl+q"}); // Where it has A.
    EXPECT_EQ(desktop.program().wait().status, 0);
}

TEST_F(RealWindow, ReadsOutTheGroundUnderTheCursorAndThenSleeps) {
    const Desktop desktop({dem});
    const auto readout_at = [&](const char* x, const char* y) {
        desktop.act({"mousemove", x, y});
        return desktop.settled().crop(kReadout);
    };
    const Image sky = readout_at("400", "50");
    const Image ground = readout_at("790", "400");
    EXPECT_GT(mean_difference(ground, sky), 1);
    EXPECT_GT(mean_difference(ground, readout_at("700", "440")), 0.1);

    const long before = desktop.wake_ups();
    std::this_thread::sleep_for(std::chrono::seconds(2));
    EXPECT_EQ(desktop.wake_ups(), before);
}

TEST_F(RealWindow, KeepsItsPanelsAndItsHomeViewThroughResizing) {
    Desktop desktop({dem, "--quality", "draft"});
    const Image before = desktop.settled();
    for (int round = 0; round < 6; ++round) {
        desktop.resize({680, 400});
        desktop.resize({1500, 680});
    }
    const Image wide = desktop.settled();
    EXPECT_EQ(mean_difference(wide.crop({{0, 0}, {140, 120}}), before.crop({{0, 0}, {140, 120}})), 0);
    desktop.act({"key", "h"});
    EXPECT_LT(mean_difference(desktop.settled(), wide), kSamePicture);
    EXPECT_EQ(desktop.program().err(), "");
}

TEST_F(RealWindow, DoublesInSizeOnAHiDpiScreen) {
    const Desktop desktop(
        {dem}, {},
        {"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"});
    const Image before = desktop.settled();
    EXPECT_EQ(before.size(), glm::ivec2(2560, 1440));
    desktop.click(2 * kWireframe);
    const Window view{2 * kView.begin, 2 * kView.end};
    EXPECT_GT(mean_difference(desktop.settled().crop(view), before.crop(view)), 1);
}

TEST_F(RealWindow, WithNoDialogInstalledAsksForAPath) {
    const Desktop desktop({}, {"PATH=" + folder / ""});
    desktop.click(kOpenDem);
    std::ignore = desktop.settled();
    desktop.enter(texture);
    EXPECT_TRUE(desktop.title_becomes("paint.png")) << "as a DEM, although it is in colour";
}

} // namespace relievo::test
