#include "scene/scene_file.hpp"
#include "support/real_window.hpp"

#include <gmock/gmock.h>

namespace relievo::test {

// The real window: the Layers panel. Its rows count from the top.
TEST_F(RealWindow, BuildsAStackSavesItAndUndoesEachStep) {
    const std::string stripes = write_image(
        folder / "stripes.png", image_from({16, 16}, [](int x, int) { return x % 4 < 2 ? kBlue : kYellow; }));
    const Words faded{"--layer", stripes, "--style", "opacity=0.5"};
    const Words shaded{"--layer", "hillshade", "--style", "opacity=0.5", "--style", "blend=overlay"};
    const Desktop desktop({dem, texture});
    desktop.drop({stripes});
    desktop.type_into_slider("Opacity", "50");
    desktop.click("Add Layer");
    desktop.click("Hillshade");
    expect_shows(desktop, Words{dem, texture} + faded + shaded + Words{"--style", "blend=multiply"});
    desktop.click("Blend");
    desktop.click("Overlay");
    desktop.click("Name");
    desktop.enter("100% ##shade");
    expect_shows(desktop, Words{dem, texture} + faded + shaded);

    desktop.act({"key", "ctrl+s"});
    desktop.enter(folder / "a.relievo");
    ASSERT_TRUE(desktop.title_becomes("a.relievo"));
    expect_shows(desktop, {folder / "a.relievo"});
    EXPECT_EQ(read_scene(folder / "a.relievo").layers.back().name(), "100% ##shade");

    desktop.drag(desktop.centre_of("layer", 0), desktop.centre_of("layer", 1));
    expect_shows(desktop, Words{dem, texture} + shaded + faded);
    desktop.click("Remove");
    desktop.click("layer visible", 1);
    expect_shows(desktop, Words{dem} + faded);
    desktop.act({"key", "ctrl+z", "ctrl+z", "ctrl+z"});
    EXPECT_TRUE(desktop.title_becomes("a.relievo")) << "as it was saved";
    expect_shows(desktop, {folder / "a.relievo"});
}

TEST_F(RealWindow, MarksALayerThatCannotBeReadAndSavesNothingFromIt) {
    const std::string broken = write_file(folder / "broken.png", "junk");
    Desktop desktop({dem, texture, "--layer", broken});
    EXPECT_EQ(desktop.widget("unreadable layer"), desktop.widget("layer", 0));
    desktop.act({"key", "Escape"});
    expect_shows(desktop, {dem, texture});

    desktop.act({"key", "ctrl+p"});
    desktop.enter(folder / "picture.png");
    EXPECT_TRUE(eventually(
        [&] { return desktop.program().err().find("broken.png could not be read") != std::string::npos; }));
    EXPECT_FALSE(std::filesystem::exists(folder / "picture.png"));

    write_image(broken, Image({4, 4}, kGreen));
    desktop.act({"key", "Escape"});
    expect_shows(desktop, {dem, broken});
}

TEST_F(RealWindow, ANarrowWindowShowsOnePanelAtATime) {
    const Desktop desktop({dem, texture});
    desktop.resize({800, 500});
    const CellRect beside_the_side_panel = desktop.widget("view");
    desktop.act({"key", "F7"});
    EXPECT_GT(desktop.widget("view").size().x, 450);
    EXPECT_EQ(desktop.widget("view").end.x, desktop.widget("layers panel").begin.x);
    desktop.click("Close");
    EXPECT_EQ(desktop.widget("view"), beside_the_side_panel);
}

} // namespace relievo::test
