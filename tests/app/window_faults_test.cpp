// The real window: doubts, files that will not open, and storage that fails.
#include "support/real_window.hpp"

#include <gmock/gmock.h>

namespace relievo::test {
namespace {

std::string survey_rows(const std::string& pattern) {
    std::string text;
    for (int i = 0; i < 60; ++i) {
        const double east = (i * 131 % 800) + 0.5;
        const double north = (i * i * 17 % 300) + 0.5;
        text += fmt::format(fmt::runtime(pattern + "\n"), i + 1, 5000 + north, 5000 + east,
                            300 + (40 * std::sin(east / 90)) + (north / 9));
    }
    return text;
}

} // namespace

TEST_F(RealWindow, AWarningHasItsCureAndATableItsChoiceOfColumns) {
    const std::string table = write_file(folder / "a.csv", survey_rows("{},{},{},{}"));
    const Desktop desktop({table});
    desktop.click("Swap X and Y");
    expect_shows(desktop, {table, "--columns", "3,2,4"});
    desktop.act({"key", "i"});
    desktop.click("column 1");
    desktop.click("Height");
    expect_shows(desktop, {table, "--columns", "3,2,1"});
}

TEST_F(RealWindow, AFileThatFailsOffersItsOverrides) {
    const std::string wide = write_file(folder / "wide.txt", survey_rows("{} {} {} {} 1 2 3 4 5 6 7 8 9"));
    const Desktop desktop({wide});
    desktop.click("column 4");
    desktop.click("Height");
    desktop.click("column 3");
    desktop.click("East");
    desktop.click("Open");
    ASSERT_TRUE(desktop.title_becomes("wide.txt"));
    expect_shows(desktop, {wide, "--columns", "3,2,4"});

    ASSERT_EQ(relievo({"export", dem, "-o", folder / "a.r16"}).status, 0);
    const std::string raw = write_file(folder / "heights.data", read_file(folder / "a.r16"));
    desktop.drop({raw});
    desktop.click("raw-size");
    desktop.enter("150x100");
    desktop.click("Open as RAW");
    ASSERT_TRUE(desktop.title_becomes("heights.data"));
    expect_shows(desktop, {raw, "--raw", "--raw-size", "150x100"});
}

TEST_F(RealWindow, AFileThatIsCutWhileOpenKeepsItsCoarseTerrainFailsASaveAndHeals) {
    const std::string large = write_raster(
        folder / "large.tif",
        heights_from({2600, 2300},
                     [](int x, int y) { return 900 + (600 * std::sin(x / 170.0) * std::cos(y / 130.0)); }),
        utm(10));
    const std::string whole = read_file(large);
    // Through a link in another folder, as on a network drive, so that no watch sees it.
    std::filesystem::create_directory(folder / "elsewhere");
    std::filesystem::create_hard_link(large, folder / "elsewhere/link");
    Desktop desktop({large, "--memory", "64", "--quality", "draft", "--background", "ff00ff"});
    const glm::ivec2 middle = desktop.centre_of("view");
    std::filesystem::resize_file(folder / "elsewhere/link", 100'000);
    desktop.act({"mousemove", std::to_string(middle.x), std::to_string(middle.y), "click", "--repeat", "25",
                 "--delay", "10", "4"});
    EXPECT_FALSE(desktop.widget("read failure").empty());
    EXPECT_NE(desktop.settled()[middle], Rgba(255, 0, 255, 255));

    const std::size_t said = desktop.program().err().size();
    desktop.act({"key", "Escape", "ctrl+p"});
    desktop.enter(folder / "picture.png");
    EXPECT_TRUE(
        eventually([&] { return desktop.program().err().find("Cannot read", said) != std::string::npos; }));
    EXPECT_FALSE(std::filesystem::exists(folder / "picture.png"));

    write_file(folder / "elsewhere/link", whole);
    EXPECT_TRUE(eventually([&] { return !desktop.find_widget("read failure", 0); }));
}

TEST_F(RealWindow, QuittingWhileAVideoIsSavedAsksAndLeavesNoPartOfIt) {
    Desktop desktop({dem, "--tour", "turntable", "--seconds", "600"});
    const Words before = folder.names();
    desktop.click("Viewpoints");
    desktop.click("Save Video…");
    desktop.enter(folder / "a.mp4");
    for (const char* answer : {"Keep Saving", "Stop and Quit"}) {
        ASSERT_TRUE(eventually([&] { return folder.names() != before && desktop.find_widget("Cancel", 0); }));
        desktop.act({"key", "ctrl+q"});
        std::optional<CellRect> button;
        ASSERT_TRUE(eventually([&] { return (button = desktop.find_widget(answer, 0)).has_value(); }));
        desktop.click((button->begin + button->end) / 2);
    }
    EXPECT_EQ(desktop.program().wait().status, 0);
    EXPECT_EQ(folder.names(), before);
}

TEST_F(RealWindow, QuitsByItselfOnceThePictureThatItAskedAboutIsSaved) {
    Desktop desktop({dem, "--resolution", "1600x1200"});
    desktop.act({"key", "ctrl+p"});
    std::ignore = desktop.widget("save");
    desktop.enter(folder / "a.png");
    desktop.act({"key", "ctrl+q"});
    EXPECT_EQ(desktop.program().wait().status, 0);
    EXPECT_EQ(read_image(folder / "a.png").size(), glm::ivec2(1600, 1200));
}

TEST_F(RealWindow, OneAnswerGivesUpEveryUnsavedScene) {
    Desktop desktop({dem});
    desktop.click("Viewpoints");
    desktop.click("Save Viewpoint");
    desktop.drop({write_raster(folder / "other.tif", rough_heights({30, 20}, 1), utm(30))});
    ASSERT_TRUE(desktop.title_becomes("other.tif"));
    desktop.click("Save Viewpoint");
    desktop.act({"key", "ctrl+q"});
    const glm::ivec2 answer = desktop.centre_of("Save None");
    desktop.click(answer);
    EXPECT_EQ(desktop.program().wait().status, 0);
}

} // namespace relievo::test
