#include "support/real_window.hpp"

namespace relievo::test {

TEST_F(RealWindow, NothingIsCutOffInALanguageTwoFifthsLonger) {
    const std::string placed = write_raster(folder / "a.tif", rough_heights({60, 40}, 1), utm(30));
    const Desktop desktop({placed, texture, "--language", "pseudo", "--quality", "draft", "--time",
                           "2026-06-21T15:00", "--viewpoint", "home", "--viewpoint", "top", "--pin",
                           "500600,4999400", "--offline"});
    const auto visit = [&](const Words& widgets) {
        for (const std::string& name : widgets) {
            desktop.click(name);
            EXPECT_EQ(desktop.cut_off(), "") << name;
        }
    };
    const auto press = [&](const std::string& key) {
        desktop.act({"key", key});
        EXPECT_EQ(desktop.cut_off(), "") << key;
    };
    visit({"report", "Layers", "Surface", "Light", "Water and Base", "Viewpoints", "Save Viewpoint",
           "Save Video…", "Cancel", "Probe", "Measure", "Viewshed", "Flood", "Compare", "Export"});
    press("ctrl+p");
    visit({"Legend and Scale", "Quality and Focus", "Cancel"});
    for (const char* sheet : {"ctrl+f", "ctrl+s", "ctrl+q"}) {
        press(sheet);
        desktop.click("Cancel");
    }
    press("F1");

    desktop.act({"key", "Escape", "key", "Escape"});
    desktop.resize({680, 400});
    press("F1");
}

TEST_F(RealWindow, TheMenuChangesTheLanguageForGoodAndChineseCanBeTyped) {
    const Words environment{"XDG_CONFIG_HOME=" + folder / "config", "LC_ALL=C.UTF-8"};
    {
        Desktop desktop({}, environment);
        for (const char* name : {"View", "Language", "zh-CN"}) {
            desktop.click(name);
        }
        EXPECT_TRUE(desktop.title_becomes("示例"));
        desktop.act({"key", "ctrl+p"});
        desktop.click("Words");
        desktop.click("Title");
        desktop.type_foreign(U"锡安峡谷");
        desktop.click("Cancel");
        EXPECT_EQ(saved_scene(desktop, folder / "a.relievo").text.title, "锡安峡谷");
        desktop.act({"key", "ctrl+q"});
        EXPECT_EQ(desktop.program().wait().status, 0);
    }
    EXPECT_TRUE(Desktop({}, environment).title_becomes("示例"));
}

} // namespace relievo::test
