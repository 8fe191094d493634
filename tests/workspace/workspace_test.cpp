// What outlasts a new file, a failed one and an undo.
#include "app/workspace.hpp"
#include "gl/headless_context.hpp"
#include "io/heights/open_dem.hpp"
#include "scene/scene_file.hpp"
#include "support/reading.hpp"

namespace relievo::test {
namespace {

class AtWork : public testing::Test {
protected:
    AtWork() {
        workspace.set_picture({0, 0}, {300, 200});
        open_dem(first);
    }

    /// Returns the last change.
    Workspace::Change finish_loading() {
        Workspace::Change last;
        EXPECT_TRUE(eventually([&] {
            last = workspace.poll().value_or(last);
            return !workspace.expecting_files();
        }));
        last = workspace.poll().value_or(last);
        workspace.record_step();
        return last;
    }

    Workspace::Change open_dem(const std::string& file) {
        workspace.opener().open({file}, ui::FileRole::ByContent);
        return finish_loading();
    }

    void open_scene(const std::string& file) {
        workspace.open(SceneDocument(read_scene(file), file));
        finish_loading();
    }

    [[nodiscard]] bool unsaved() const { return workspace.document().has_unsaved_work(); }

    Folder folder;
    const std::string first = write_raster(folder / "first.tif", hills({60, 40}), utm(30));
    const std::string second = write_raster(folder / "second.tif", hills({30, 50}), utm(10));
    HeadlessContext context;
    Workspace workspace{{.memory_mib = 64}, [] {}};
};

} // namespace

TEST_F(AtWork, OnlyMarksAreWorthAQuestionUntilThereIsAFile) {
    workspace.scene().look.sun_azimuth = 10;
    EXPECT_FALSE(unsaved());
    workspace.scene().tools.pins = {{500100, 4999900}};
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
    workspace.scene().look.sun_azimuth = 10;
    workspace.scene().tools.pins = {{500100, 4999900}};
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
    const Points pins{{500100, 4999900}};
    workspace.scene().tools.pins = pins;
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
    EXPECT_EQ(read_scene(folder / "a.relievo").sources.dem, Paths{first});
    EXPECT_EQ(read_scene(folder / "a.relievo").tools.pins, pins);
}

TEST_F(AtWork, AnEditDuringALoadIsAStepAndStaysUnsaved) {
    workspace.save_as(folder / "a.relievo");
    write_scene({.sources = {{second}}}, folder / "b.relievo");
    for (const int azimuth : {10, 20}) {
        if (azimuth == 10) {
            workspace.opener().open({second}, ui::FileRole::ByContent);
        } else {
            workspace.open(SceneDocument(read_scene(folder / "b.relievo"), folder / "b.relievo"));
        }
        workspace.scene().look.sun_azimuth = azimuth;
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
    workspace.opener().cancel();
    finish_loading();
    EXPECT_TRUE(workspace.can_redo());
    EXPECT_FALSE(workspace.can_undo());
}

TEST_F(AtWork, AStepDoesNotWaitForTheFilesOfTheStepBefore) {
    const Scene at_first = workspace.scene();
    workspace.scene().look.sun_azimuth = 10;
    open_dem(second);
    const Scene at_last = workspace.scene();

    workspace.undo();
    workspace.redo();
    EXPECT_FALSE(workspace.expecting_files());
    EXPECT_EQ(workspace.scene(), at_last);

    workspace.undo();
    workspace.undo();
    workspace.opener().cancel();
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

TEST_F(AtWork, ADemThatChangedWhileItsTextureWasBrokenIsReloadedWithIt) {
    const std::string texture = write_image(folder / "paint.png", Image({8, 8}, kRed));
    open_dem(texture);
    const std::string whole = read_file(texture);
    for (const auto& [file, bytes] : {std::pair(texture, whole.substr(0, 40)), {first, read_file(second)}}) {
        write_file(file, bytes);
        ASSERT_TRUE(eventually([&] { return workspace.expecting_files(); }));
        EXPECT_THROW(finish_loading(), Error);
    }
    write_file(texture, whole);
    ASSERT_TRUE(eventually([&] { return workspace.expecting_files(); }));
    EXPECT_TRUE(finish_loading().reloaded);
    EXPECT_EQ(workspace.dem().size, glm::ivec2(30, 50));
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
    write_scene({.sources = {{write_file(folder / "junk.tif", "junk")}}, .relief = {.size = 7}},
                folder / "a.relievo");
    EXPECT_THROW(open_scene(folder / "a.relievo"), Error);
    finish_loading();
    EXPECT_EQ(workspace.document(), before);

    workspace.scene().sources.dem_import.band = "9";
    workspace.reread();
    EXPECT_THROW(finish_loading(), Error);
    finish_loading();
    EXPECT_EQ(workspace.document(), before);
    EXPECT_FALSE(workspace.can_undo());
}

TEST_F(AtWork, ASceneThatInterruptsASketchOpensAsItWasSaved) {
    workspace.scene().relief.size = 70;
    workspace.save_as(folder / "a.relievo");
    const Camera saved = workspace.controls().camera();

    const auto slope = [](int x, int y) { return x + y; };
    workspace.opener().open({write_raster(folder / "large.tif", heights_from({4200, 3000}, slope), utm(1))},
                            ui::FileRole::ByContent);
    while (!workspace.poll()) { // No sleep, or a fast machine would be past the preview.
    }
    open_scene(folder / "a.relievo");
    EXPECT_EQ(workspace.dem().size, glm::ivec2(60, 40));
    EXPECT_EQ(workspace.scene().relief.size, 70);
    EXPECT_LT(glm::distance(workspace.controls().camera().position, saved.position), 1e-3);
    EXPECT_FALSE(unsaved());
}

} // namespace relievo::test
