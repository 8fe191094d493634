// The real window: scenes, undo, reloading and preferences.
#include "support/real_window.hpp"

#include <tuple>

namespace relievo::test {

TEST_F(RealWindow, ASavedSceneRendersAsTheWindowAndAsksWhereItsFilesWent) {
    const std::string scene = folder / "a.relievo";
    Image expected;
    {
        Desktop desktop({dem, texture, "--look", "clay", "--surface", "texture", "--path", "20,20,100,80"});
        const glm::ivec2 middle = desktop.centre_of("view");
        desktop.drag(middle + 100, middle + 130);
        desktop.click("Wireframe");
        desktop.act({"key", "ctrl+s"});
        desktop.enter(scene);
        ASSERT_TRUE(desktop.title_becomes("a.relievo"));
        expected = rendered(desktop, {scene});
        desktop.act({"mousemove", "2", "2"});
        EXPECT_LT(mean_difference(desktop.terrain(), expected), kSamePicture);
        desktop.act({"key", "ctrl+q"});
        EXPECT_EQ(desktop.program().wait().status, 0) << "with nothing to lose, it does not ask";
    }
    const Folder elsewhere;
    std::filesystem::rename(dem, elsewhere / "renamed.png");
    std::filesystem::rename(texture, elsewhere / "paint.png");
    const Desktop desktop({scene});
    std::ignore = desktop.settled();
    desktop.enter(elsewhere / "renamed.png");
    ASSERT_TRUE(desktop.title_becomes("a.relievo*"));
    EXPECT_LT(mean_difference(desktop.terrain(), expected), kSamePicture);
}

TEST_F(RealWindow, UndoTakesBackADragAPointOrAFileAtATime) {
    const Desktop desktop({dem});
    const glm::ivec2 middle = desktop.centre_of("view");
    desktop.drag_to_end("Height range", true);
    desktop.act({"key", "t"});
    const Image unmarked = desktop.terrain();
    desktop.act({"key", "3"});
    desktop.click(middle);
    desktop.act({"key", "Escape"});
    ASSERT_GT(mean_difference(desktop.terrain(), unmarked), 1);
    desktop.drop({texture});
    ASSERT_TRUE(desktop.title_becomes("hills.png + paint.png*"));
    desktop.act({"key", "ctrl+z"});
    ASSERT_TRUE(desktop.title_becomes("hills.png*")) << "the observer is unsaved";
    desktop.act({"key", "ctrl+z"});
    ASSERT_TRUE(desktop.title_becomes("hills.png"));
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
        const glm::ivec2 middle = desktop.centre_of("view");
        desktop.act({"key", "1"});
        desktop.click(middle);
        desktop.act({"key", "alt+F4"});
        std::ignore = desktop.settled();
        desktop.act({"key", "Escape"});
        desktop.resize({1100, 600});
        desktop.act({"key", "ctrl+q"});
        desktop.click("Save");
        desktop.enter(folder / "pinned");
        EXPECT_EQ(desktop.program().wait().status, 0);
    }
    EXPECT_THAT(read_file(folder / "pinned.relievo"), testing::HasSubstr("\"pin\""));
    EXPECT_THAT(read_file(state / "state/relievo/state.json"), testing::HasSubstr(folder / "pinned.relievo"));
    EXPECT_EQ(Desktop({}, environment).settled().size(), glm::ivec2(1100, 600));
}

TEST_F(RealWindow, QuittingAsksAboutASceneThatWasLeftAndTakesItsAnswerFromTheKeyboard) {
    const Words environment{"XDG_CONFIG_HOME=" + folder / "config"};
    const std::string scene = write_file(folder / "a.relievo", R"({"format": "relievo-scene", "version": 1,
        "dem": "hills.png", "settings": {"units": "feet", "engine": "godot"}})");
    Desktop desktop({scene}, environment);
    const glm::ivec2 middle = desktop.centre_of("view");
    desktop.act({"key", "1"});
    desktop.click(middle);
    desktop.drop({write_heightmap(folder / "other.png", rough_heights({50, 50}, 2))});
    ASSERT_TRUE(desktop.title_becomes("other.png"));
    desktop.click(middle);
    ASSERT_TRUE(desktop.title_becomes("other.png*"));
    for (const char* key : {"ctrl+q", "Right", "Return", "Return"}) { // Don't Save, and then Save.
        std::ignore = desktop.settled();
        desktop.act({"key", key});
    }
    EXPECT_EQ(desktop.program().wait().status, 0);
    EXPECT_THAT(read_file(scene),
                testing::AllOf(testing::HasSubstr("\"pin\""), testing::HasSubstr("hills.png"),
                               testing::HasSubstr("godot")));
    EXPECT_THAT(read_file(folder / "config/relievo/preferences.json"), testing::HasSubstr("metres"));
}

TEST_F(RealWindow, BackingOutOfQuittingLeavesAVideoSaving) {
    const Desktop desktop(
        {dem, "--tour", "turntable", "--seconds", "2", "--fps", "20", "--resolution", "200x150"});
    const glm::ivec2 middle = desktop.centre_of("view");
    desktop.act({"key", "1"});
    desktop.click(middle);
    desktop.click("Viewpoints");
    for (const Words& answer :
         {Words{"keydown", "Escape", "sleep", "0.6", "keyup", "Escape"}, Words{"key", "Return"}}) {
        desktop.click("Save Video…");
        desktop.enter(folder / "turn.mp4");
        desktop.act(Words{"key", "ctrl+q"} + answer);
        std::ignore = desktop.settled();
        EXPECT_TRUE(std::filesystem::remove(folder / "turn.mp4")) << answer.back();
    }
}

TEST_F(RealWindow, ASaveGoesOnlyToTheFileOfItsOwnScene) {
    const std::string scene =
        write_file(folder / "a.relievo", R"({"format": "relievo-scene", "version": 1, "dem": "hills.png"})");
    Desktop desktop({scene});
    std::ignore = desktop.settled();
    // Opening it again, and saving first, shows what was saved.
    desktop.act({"key", "g"});
    ASSERT_TRUE(desktop.title_becomes("a.relievo*"));
    desktop.drop({scene});
    std::ignore = desktop.settled();
    desktop.act({"key", "ctrl+s"});
    std::ignore = desktop.settled(); // The scene's own camera comes with it.
    expect_shows(desktop, {scene, "--wireframe"});

    const std::string saved = read_file(scene);
    desktop.act({"key", "ctrl+shift+s", "ctrl+n"});
    ASSERT_TRUE(desktop.title_becomes("Sample"));
    desktop.act({"key", "Return", "ctrl+q"});
    EXPECT_EQ(desktop.program().wait().status, 0);
    EXPECT_EQ(read_file(scene), saved);
}

TEST_F(RealWindow, ADamagedSceneStillGetsAWindowToSaySo) {
    Desktop desktop({write_file(folder / "cut.relievo", "{")});
    EXPECT_TRUE(desktop.title_becomes("Sample"));
    EXPECT_THAT(desktop.program().err(), testing::HasSubstr("cut short"));
}

TEST_F(RealWindow, ReloadsAChangedFileWithTheCameraStillButNotAHalfWrittenOne) {
    const Words camera{"--camera", "-30,40,50,30,-35"};
    Desktop desktop(Words{dem, texture} + camera);
    const Image before = desktop.terrain();
    const std::string other = read_file(write_heightmap(folder / "other.png", rough_heights({150, 100}, 2)));
    write_file(dem, other.substr(0, other.size() / 2));
    ASSERT_TRUE(eventually([&] { return desktop.program().err().find("cut short") != std::string::npos; }));
    desktop.act({"key", "Escape"});
    EXPECT_EQ(mean_difference(desktop.terrain(), before), 0);

    write_file(dem, other);
    std::filesystem::rename(write_image(folder / "new.png", Image({8, 8}, kRed)), texture);
    const Image expected = rendered(desktop, Words{dem, texture} + camera);
    EXPECT_TRUE(eventually([&] { return mean_difference(desktop.terrain(), expected) < kSamePicture; }));
}

TEST_F(RealWindow, ShowsANameInAnyScriptAsItIs) {
    const auto name_as_shown = [&](const std::string& name) {
        std::filesystem::copy(dem, folder / name);
        const Desktop desktop({folder / name});
        EXPECT_TRUE(desktop.title_becomes(name));
        return desktop.settled().crop(desktop.widget("DEM"));
    };
    const Image first = name_as_shown("é %s##山.png");
    EXPECT_GT(mean_difference(first, name_as_shown("é %s##川.png")), 0.05);
}

} // namespace relievo::test
