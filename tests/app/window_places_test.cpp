// The real window, with servers in place of files.
#include "scene/scene_file.hpp"
#include "support/desktop.hpp"
#include "support/online.hpp"

namespace relievo::test {

class WindowOnline : public Online {
protected:
    static bool shows(const Desktop& desktop, const std::string& widget) {
        return eventually([&] { return desktop.find_widget(widget, 0).has_value(); });
    }
};

TEST_F(WindowOnline, GoesFromATypedNameToAPrintAndWidensTheArea) {
    const WebServer world(world_reply);
    use_as_sources(world);
    const Desktop desktop({}, environment());
    desktop.act({"key", "ctrl+f"});
    std::ignore = desktop.widget("place name");
    desktop.act({"type", "Testhorn"});
    std::ignore = desktop.settled();
    EXPECT_THAT(world.requests(), testing::IsEmpty());
    desktop.act({"key", "Return"});
    ASSERT_TRUE(shows(desktop, "estimate"));
    EXPECT_TRUE(desktop.find_widget("match", 1));
    const CellRect box = desktop.widget("area box");
    const Image map = desktop.settled();
    EXPECT_TRUE(same_hue(map[box.begin + 20], kRed) && same_hue(map[box.end - 20], kGreen));

    // The east edge is dragged to the middle, so that only the western half is left.
    const glm::ivec2 middle = (box.begin + box.end) / 2;
    desktop.drag({box.end.x, middle.y}, middle);
    desktop.act({"key", "Return"});
    ASSERT_TRUE(desktop.title_becomes("Testhorn"));
    EXPECT_TRUE(shows(desktop, "credit"));
    const auto saved_area = [&](const std::string& name) {
        desktop.act({"key", "ctrl+shift+s"});
        std::ignore = desktop.widget("Browse…");
        desktop.enter(home / name);
        EXPECT_TRUE(desktop.title_becomes(name));
        const Scene scene = read_scene(home / name);
        EXPECT_EQ(scene.relief, Relief());
        return scene.dem.import.area.value();
    };
    const Bounds half = saved_area("half.relievo");
    EXPECT_EQ(half.low, glm::dvec2(7.89, 46.39));
    EXPECT_NEAR(half.high.x, 8, 0.004);

    desktop.click("Change Area…");
    desktop.click("widen");
    desktop.click("Open");
    ASSERT_TRUE(desktop.title_becomes("half.relievo*"));
    EXPECT_NEAR(saved_area("wide.relievo").size().y, 1.5 * half.size().y, 0.001);

    desktop.click("Export");
    desktop.click("destination");
    desktop.click("3D print: STL");
    desktop.click("Export…");
    std::ignore = desktop.widget("Browse…");
    desktop.enter(home / "window.stl");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home / "window.stl"); }));
    ASSERT_EQ(online({"export", home / "wide.relievo", "--offline", "-o", home / "command.stl"}).status, 0);
    EXPECT_TRUE(read_file(home / "window.stl") == read_file(home / "command.stl"));
}

TEST_F(WindowOnline, ASceneAsksFirstAndASignedUrlWarnsOnSaving) {
    const std::string bytes = read_file(write_raster(folder / "dem.tif", hills({60, 40}), utm(30)));
    const WebServer server([&](const WebRequest& request) { return file_reply(request, bytes); });
    write_scene({.dem = {{input_path(server / "dem.tif?sig=1")}}}, home / "a.relievo");
    const Desktop desktop({home / "a.relievo"}, environment());
    ASSERT_TRUE(shows(desktop, "host"));
    desktop.click("Cancel");
    EXPECT_TRUE(desktop.title_becomes("Sample"));
    desktop.drop({home / "a.relievo"});
    ASSERT_TRUE(shows(desktop, "host"));
    std::ignore = desktop.settled();
    EXPECT_THAT(server.requests(), testing::IsEmpty());
    desktop.click("Go Online");
    ASSERT_TRUE(desktop.title_becomes("a.relievo"));
    desktop.act({"key", "ctrl+shift+s"});
    EXPECT_TRUE(shows(desktop, "signed URL"));
}

TEST_F(WindowOnline, ASilentServerIsCancelledAndAFailedPartIsFetchedOnceItCanBe) {
    const std::string bytes = read_file(write_cog("cog.tif"));
    std::atomic<bool> failing = false;
    const WebServer server([&](const WebRequest& request) {
        if (request.target != "/cog.tif") {
            return WebReply{.silent = true};
        }
        return failing ? WebReply{403} : file_reply(request, bytes);
    });
    const Desktop desktop({}, environment());
    const auto open_path = [&](const std::string& url) {
        desktop.act({"key", "ctrl+l"});
        std::ignore = desktop.widget("Open");
        desktop.enter(url);
    };
    open_path(server / "silent.tif");
    ASSERT_TRUE(eventually([&] { return server.kept_waiting() == 1; }));
    desktop.act({"key", "Escape"});
    EXPECT_TRUE(eventually([&] { return server.kept_waiting() == 0; }));
    EXPECT_EQ(server.requests().size(), 1);

    desktop.resize({700, 400}); // Small enough for an overview to do.
    open_path(server / "cog.tif");
    ASSERT_TRUE(desktop.title_becomes("cog.tif"));
    const glm::ivec2 middle = desktop.centre_of("view");
    failing = true;
    desktop.act({"mousemove", std::to_string(middle.x), std::to_string(middle.y), "click", "--repeat", "16",
                 "--delay", "30", "4"});
    ASSERT_TRUE(shows(desktop, "read failure"));
    failing = false;
    EXPECT_TRUE(eventually(
        [&] { return !desktop.find_widget("read failure", 0) && !desktop.find_widget("Dismiss", 0); }));
}

} // namespace relievo::test
