// What outlasts a new file, a failed one and an undo.
#include "io/heights/open_dem.hpp"
#include "scene/layers/layer_edits.hpp"
#include "support/at_work.hpp"
#include "workspace/preferences.hpp"
#include "workspace/tools/tool_runner.hpp"

namespace relievo::test {

TEST_F(AtWork, OnlyMarksAreWorthAQuestionUntilThereIsAFile) {
    workspace.edit([&](Scene& scene) { scene.look.sun_azimuth = 10; });
    EXPECT_FALSE(unsaved());
    workspace.edit([&](Scene& scene) { scene.tools.pins = {{500100, 4999900}}; });
    EXPECT_TRUE(unsaved());
    workspace.record_step();
    workspace.save_as(folder / "a.relievo");
    EXPECT_FALSE(unsaved());
    workspace.undo();
    EXPECT_EQ(workspace.document().file(), folder / "a.relievo");
    EXPECT_TRUE(unsaved());
    workspace.redo();
    EXPECT_FALSE(unsaved());
}

TEST_F(AtWork, AnotherDemLeavesTheSceneBehindAndUndoGoesBackToIt) {
    workspace.save_as(folder / "a.relievo");
    workspace.edit([&](Scene& scene) { scene.look.sun_azimuth = 10; });
    workspace.edit([&](Scene& scene) { scene.tools.pins = {{500100, 4999900}}; });
    workspace.record_step();
    const Scene left = workspace.scene();

    EXPECT_TRUE(open_dem(second).left_unsaved_work);
    EXPECT_EQ(workspace.document().file(), "");
    EXPECT_EQ(workspace.scene().look.sun_azimuth, 10);
    EXPECT_TRUE(workspace.scene().tools.pins.empty());

    workspace.undo();
    finish_loading();
    EXPECT_EQ(workspace.dem().size, glm::ivec2(60, 40));
    EXPECT_EQ(workspace.scene(), left);
    EXPECT_EQ(workspace.document().file(), folder / "a.relievo");
    EXPECT_TRUE(unsaved());
}

TEST_F(AtWork, WorkLeftBehindCountsAsUnsavedUntilItIsSaved) {
    const MapPoints pins{{500100, 4999900}};
    workspace.edit([&](Scene& scene) { scene.tools.pins = pins; });
    workspace.record_step();
    open_dem(second);
    EXPECT_TRUE(workspace.unsaved_here().empty());
    for (const auto step : {&Workspace::undo, &Workspace::redo}) {
        (workspace.*step)();
        finish_loading();
        ASSERT_EQ(workspace.unsaved_anywhere().size(), 1);
    }

    auto [document, camera] = workspace.unsaved_anywhere().front();
    document.save_as(folder / "a.relievo", camera);
    EXPECT_TRUE(workspace.unsaved_anywhere().empty());
    EXPECT_EQ(read_scene(folder / "a.relievo").dem.files, Paths{first});
    EXPECT_EQ(read_scene(folder / "a.relievo").tools.pins, pins);
}

TEST_F(AtWork, AnEditDuringALoadIsAStepAndStaysUnsaved) {
    workspace.save_as(folder / "a.relievo");
    write_scene({.dem = {{second}}}, folder / "b.relievo");
    for (const int azimuth : {10, 20}) {
        if (azimuth == 10) {
            workspace.open({second}, FileRole::ByContent);
        } else {
            workspace.open(SceneDocument(read_scene(folder / "b.relievo"), folder / "b.relievo"));
        }
        workspace.edit([&](Scene& scene) { scene.look.sun_azimuth = azimuth; });
        finish_loading();
        EXPECT_EQ(workspace.unsaved_anywhere().size(), 1);
        workspace.undo();
        finish_loading();
        EXPECT_EQ(workspace.document().file(), folder / "a.relievo");
        EXPECT_EQ(workspace.scene().look.sun_azimuth, azimuth);
    }
}

TEST_F(AtWork, ACancelledRedoCanBeTriedAgain) {
    open_dem(second);
    workspace.undo();
    finish_loading();
    workspace.redo();
    workspace.cancel_loading();
    finish_loading();
    EXPECT_TRUE(workspace.can_redo());
    EXPECT_FALSE(workspace.can_undo());
}

TEST_F(AtWork, AStepDoesNotWaitForTheFilesOfTheStepBefore) {
    const Scene at_first = workspace.scene();
    workspace.edit([&](Scene& scene) { scene.look.sun_azimuth = 10; });
    open_dem(second);
    const Scene at_last = workspace.scene();

    workspace.undo();
    workspace.redo();
    EXPECT_FALSE(workspace.expecting_files());
    EXPECT_EQ(workspace.scene(), at_last);

    workspace.undo();
    workspace.undo();
    workspace.cancel_loading();
    finish_loading();
    EXPECT_EQ(workspace.scene(), at_last);
    EXPECT_FALSE(workspace.can_redo());

    workspace.undo();
    workspace.undo();
    finish_loading();
    EXPECT_EQ(workspace.scene(), at_first);
    EXPECT_FALSE(workspace.can_undo());
}

TEST_F(AtWork, ASceneKnowsWhenItsFileHoldsSomethingElse) {
    workspace.save_as(folder / "a.relievo");
    EXPECT_FALSE(workspace.document().file_has_changed());
    std::filesystem::last_write_time(folder / "a.relievo",
                                     time_written(folder / "a.relievo") + std::chrono::seconds(1));
    EXPECT_TRUE(workspace.document().file_has_changed());
}

TEST_F(AtWork, AnImageThatBreaksIsMarkedAndKeepsItsPixelsUntilItIsWholeAgain) {
    const std::string texture = write_image(folder / "paint.png", Image({8, 8}, kRed));
    open_dem(texture);
    write_file(texture, read_file(texture).substr(0, 40));
    EXPECT_THROW(finish_reloading(), Error);
    EXPECT_THAT(image(0).error, testing::HasSubstr("paint.png"));
    EXPECT_EQ(image(0).mean, kRed);
    EXPECT_THROW(require_loaded(workspace.terrain().terrain(), workspace.scene().layers), Error);

    write_file(first, read_file(second));
    EXPECT_THROW(finish_reloading(), Error) << "the image is tried on the new grid";
    EXPECT_EQ(workspace.dem().size, glm::ivec2(30, 50));

    write_image(texture, Image({8, 8}, kBlue));
    finish_reloading();
    EXPECT_EQ(image(0).error, "");
    EXPECT_EQ(image(0).mean, kBlue);
}

TEST_F(AtWork, ALayerThatCannotBeReadLeavesTheRestAndAFailedReplacementIsTakenBack) {
    const std::string red = write_image(folder / "red.png", Image({8, 8}, kRed));
    const std::string junk = write_file(folder / "junk.png", "junk");
    write_scene({.dem = {{second}}, .layers = {{.image = {{red}}}, {.image = {{junk}}}}},
                folder / "a.relievo");
    EXPECT_THROW(open_scene(folder / "a.relievo"), Error);
    finish_loading();
    EXPECT_EQ(files(), (FileRoles{{second}, {{red}, {junk}}}));
    EXPECT_EQ(image(0).mean, kRed);
    EXPECT_FALSE(image(1).opened.pixels);

    const SceneDocument before = workspace.document();
    const auto pixels = image(0).opened.pixels;
    workspace.edit([](Scene& scene) { scene.layers[0].image.import.bands = {9}; });
    EXPECT_THROW(finish_loading(), Error);
    finish_loading();
    EXPECT_EQ(workspace.document(), before);
    EXPECT_EQ(image(0).opened.pixels, pixels);
}

TEST_F(AtWork, CancellingARetryKeepsTheLayer) {
    const std::string junk = write_file(folder / "junk.png", "junk");
    write_scene({.dem = {{second}}, .layers = {{.image = {{junk}}}}}, folder / "a.relievo");
    EXPECT_THROW(open_scene(folder / "a.relievo"), Error);
    workspace.reload({junk});
    workspace.poll();
    workspace.cancel_loading();
    EXPECT_EQ(workspace.scene().layers.size(), 1);
}

TEST_F(AtWork, AnOverlayThatComesWithADemIsNoChangeToTheSceneBefore) {
    workspace.save_as(folder / "a.relievo");
    const std::string track =
        write_file(folder / "a.geojson", R"({"type": "Point", "coordinates": [9, 45]})");
    workspace.open({second, track}, FileRole::ByContent);
    EXPECT_FALSE(finish_loading().left_unsaved_work);
    EXPECT_EQ(overlays_of(workspace.scene().layers), Paths{track});
}

TEST_F(AtWork, EditingLayersLoadsOnlyWhatIsNew) {
    const std::string red = write_image(folder / "red.png", Image({8, 8}, kRed));
    const std::string blue = write_image(folder / "blue.png", Image({8, 8}, kBlue));
    open_dem(red);
    const Terrain before = workspace.terrain().terrain();
    open_dem(blue);
    workspace.edit([](Scene& scene) { std::swap(scene.layers[1], scene.layers[2]); });
    finish_loading();
    EXPECT_EQ(files(), (FileRoles{{first}, {{blue}, {red}}}));
    EXPECT_EQ(workspace.terrain().terrain().dem, before.dem);
    EXPECT_EQ(image(1).opened.pixels, before.images[0].opened.pixels);

    workspace.open({red}, FileRole::Texture);
    finish_loading();
    EXPECT_EQ(files(), (FileRoles{{first}, {{red}}})) << "in place of the lowest";
    for (int step = 0; step < 3; ++step) {
        workspace.undo();
    }
    finish_loading();
    EXPECT_EQ(workspace.scene().layers.size(), 2);
    EXPECT_EQ(image(0).mean, kRed);
}

TEST_F(AtWork, ATextureStaysOnlyWithItsOwnGround) {
    const std::string painted = write_heightmap(folder / "painted.png", rough_heights({40, 30}, 1));
    const std::string repainted = write_heightmap(folder / "repainted.png", rough_heights({40, 30}, 2));
    const std::string other = write_heightmap(folder / "other.png", rough_heights({20, 20}, 3));
    const std::string texture = write_image(folder / "texture.png", quadrants({8, 8}));
    const auto open = [&](const std::string& file) {
        open_dem(file);
        return files();
    };
    workspace.open_sample();
    finish_loading();
    EXPECT_TRUE(image(0).opened.pixels);
    EXPECT_EQ(open(painted), FileRoles{{painted}});
    EXPECT_EQ(open(texture), (FileRoles{{painted}, {{texture}}}));
    EXPECT_EQ(open(repainted), (FileRoles{{repainted}, {{texture}}}));
    workspace.swap_dem_and_texture();
    finish_loading();
    EXPECT_EQ(files(), (FileRoles{{texture}, {{repainted}}}));
    EXPECT_EQ(open(other), FileRoles{{other}});

    workspace.open({painted}, FileRole::Dem);
    workspace.open({texture}, FileRole::Texture);
    finish_loading();
    EXPECT_EQ(files(), (FileRoles{{painted}, {{texture}}})) << "it waits for its DEM";
}

TEST_F(AtWork, AFileIsStillWatchedOnceItsFolderIsMadeAgain) {
    const std::string file = folder / "out/dem.tif";
    std::filesystem::create_directory(folder / "out");
    open_dem(write_raster(file, hills({9, 9}), utm(30)));
    for (const int side : {10, 11}) {
        std::filesystem::remove_all(folder / "out");
        std::filesystem::create_directory(folder / "out");
        write_raster(file, hills({side, side}), utm(30));
        ASSERT_TRUE(eventually([&] { return workspace.expecting_files(); }));
        finish_loading();
        EXPECT_EQ(workspace.dem().size.x, side);
    }
}

TEST_F(AtWork, AFailedSceneOrOverrideChangesNothing) {
    const SceneDocument before = workspace.document();
    write_scene({.dem = {{write_file(folder / "junk.tif", "junk")}}, .relief = {.size = 7}},
                folder / "a.relievo");
    EXPECT_THROW(open_scene(folder / "a.relievo"), Error);
    finish_loading();
    EXPECT_EQ(workspace.document(), before);

    workspace.edit([&](Scene& scene) { scene.dem.import.band = "9"; });

    EXPECT_THROW(finish_loading(), Error);
    finish_loading();
    EXPECT_EQ(workspace.document(), before);
    EXPECT_FALSE(workspace.can_undo());
}

TEST_F(AtWork, ASceneThatInterruptsAPreviewOpensAsItWasSaved) {
    workspace.edit([&](Scene& scene) { scene.relief.size = 70; });
    workspace.save_as(folder / "a.relievo");
    const Camera saved = workspace.controller().camera();

    const auto slope = [](int x, int y) { return x + y; };
    workspace.open({write_raster(folder / "large.tif", heights_from({4200, 3000}, slope), utm(1))},
                   FileRole::ByContent);
    while (!workspace.poll()) { // No sleep, or a fast machine would be past the preview.
    }
    open_scene(folder / "a.relievo");
    EXPECT_EQ(workspace.dem().size, glm::ivec2(60, 40));
    EXPECT_EQ(workspace.scene().relief.size, 70);
    EXPECT_LT(glm::distance(workspace.controller().camera().position, saved.position), 1e-3);
    EXPECT_FALSE(unsaved());
}

TEST_F(AtWork, AToolThatWasCancelledHasNothingToSave) {
    ToolRunner tools;
    Scene scene = workspace.scene();
    const Tool tool = tool_of<FloodTool>();
    scene.look.water_level = 500;
    tools.follow(workspace.terrain().terrain(), scene, {.active = tool, .timeout = std::chrono::minutes(1)});
    ASSERT_TRUE(tools.output(tool));

    scene.look.water_level = 600;
    tools.follow(workspace.terrain().terrain(), scene, {.active = tool});
    const bool unfinished = tools.task(tool)->state().progress.has_value();
    tools.cancel();
    tools.follow(workspace.terrain().terrain(), scene, {.active = tool});
    EXPECT_NE(tools.output(tool).has_value(), unfinished);
}

TEST(Preferences, AFileWithASlipInItStaysUntilThereIsAChoiceToStore) {
    const Folder folder;
    set_variable("XDG_CONFIG_HOME", folder / "");
    set_variable("XDG_STATE_HOME", folder / "");
    create_directories(config_folder());
    const std::string file =
        write_file((config_folder() / "preferences.json").string(), R"({"units": "feet",})");
    EXPECT_EQ(remember_recent({folder / "a.tif"}).size(), 1);
    Preferences preferences = Preferences::load();
    preferences.save();
    EXPECT_EQ(read_file(file), R"({"units": "feet",})");
    preferences.memory_mib = 1024;
    preferences.save();
    EXPECT_EQ(Preferences::load().memory_mib, 1024);
}

TEST(Preferences, ThoseOfVersionOneOpenWhole) {
    const Folder folder;
    set_variable("XDG_CONFIG_HOME", folder / "");
    set_variable("XDG_STATE_HOME", folder / "");
    create_directories(config_folder());
    write_file(folder / "relievo/preferences.json", R"({"memory": 1024, "units": "feet", "version": 1})");
    write_file(folder / "relievo/state.json",
               R"({"recent": [["/a.relievo"], ["/b.tif", "/c.png"]], "version": 1, "window": [1100, 660]})");
    const Preferences preferences = Preferences::load();
    EXPECT_EQ(preferences.memory_mib, 1024);
    EXPECT_EQ(preferences.units, Units::Feet);
    EXPECT_EQ(preferences.window, glm::ivec2(1100, 660));
    EXPECT_EQ(preferences.recent, (std::vector<Paths>{{"/a.relievo"}, {"/b.tif", "/c.png"}}));
}

} // namespace relievo::test
