// Ground detail, materials, and the light of moving frames.
#include "cli/headless_scene.hpp"
#include "support/pictures.hpp"

namespace relievo::test {

TEST_F(Picture, GroundDetailShowsOnlyCloseUpAndStaysOnTheGround) {
    // It falls gently to the south, into a lake.
    const Words level{
        measured(heights_from({241, 161}, [](int, int y) { return 5 + (0.2 * std::max(120 - y, 0)); })),
        "--size",
        "240",
        "--surface",
        "clay",
        "--sun",
        "270,30"};
    const Words detailed = level + Words{"--ground-detail"};
    // 40 pixels a cell.
    const auto from = [](const char* x) { return Words{"--camera", std::string(x) + ",5,0,0,-90,4"}; };
    EXPECT_EQ(render(detailed), render(level));

    const Image here = render(detailed + from("0"));
    EXPECT_GT(mean_difference(here, render(level + from("0"))), 2);
    const CellRect west{{0, 0}, {200, 160}};
    EXPECT_LT(mean_difference(here.crop(west.moved({40, 0})), render(detailed + from("1")).crop(west)), 0.3)
        << "it does not swim";
    EXPECT_GT(mean_difference(here, render(detailed + from("20.8"))), 2) << "or repeat with its texture";

    const Words lake{"--camera", "0,5,60,0,-90,16"};
    EXPECT_LT(mean_difference(render(detailed + lake), render(level + lake)), 0.5);

    const Words slope = Words{level.front(), "--size", "240", "--surface", "slope"} + from("0");
    EXPECT_EQ(render(slope + Words{"--ground-detail"}), render(slope));
}

TEST_F(Picture, MaterialsPutGrassOnPlainsRockOnCliffsAndSnowAboveItsLine) {
    // A plain, a cliff of 63 degrees, and a plateau.
    const Words scene{measured(heights_from(
                          {241, 161}, [](int x, int) { return 100 + (20.0 * std::clamp(x - 100, 0, 40)); })),
                      "--camera",
                      "top",
                      "--lighting",
                      "0",
                      "--layer",
                      "materials"};
    const Image snowy = render(scene + Words{"--style", "snow-line=600"});
    const Image desert = render(scene + Words{"--style", "preset=desert"});
    for (const int y : {20, 80, 140}) {
        EXPECT_GT(snowy(40, y).g, snowy(40, y).b + 30);
        EXPECT_GT(snowy(40, y).g, snowy(40, y).r);
        EXPECT_NEAR(snowy(115, y).g, snowy(115, y).b, 10);
        EXPECT_LT(snowy(115, y).g, 160);
        EXPECT_GT(snowy(200, y).b, 240);
        EXPECT_LT(desert(200, y).b, 160);
        EXPECT_GT(desert(40, y).r, desert(40, y).g);
    }
}

TEST_F(Picture, CachedLightIsTheLiveLightAndFollowsTheSun) {
    Grid<float> heights = rough_heights({500, 400}, 3);
    heights.paste(Grid<float>({40, 40}, kVoid), full_rect({40, 40}), {200, 200});
    HeadlessScene stage(parse_command_line(Words{write_raster(folder / "dem.tif", heights, {}), "--height",
                                                 "12", "--sun", "280,20", "--contours", "auto"}));
    const glm::ivec2 pixels(400, 260);
    const gl::RenderTarget target(pixels, 1);
    const Sky sky;
    const auto drawn = [&](bool cache_light) {
        const Look& look = stage.scene.look;
        FrameSettings settings = stage.terrain.still_settings(look, Quality::Normal, pixels);
        settings.samples = 1;
        settings.cache_light = cache_light;
        const FramePlan plan = stage.terrain.plan({stage.first_camera(), pixels}, settings.detail, look,
                                                  Clock::now() + std::chrono::hours(1));
        std::size_t steps = 0;
        for (int frame = 0; frame < 20; ++frame) { // Each lights a few more tiles.
            steps = stage.terrain.upload(plan, look, settings, 1);
        }
        target.bind();
        sky.draw(plan.view, look, false);
        stage.terrain.draw(0, steps);
        return target.read();
    };
    for (const double altitude : {20, 60}) {
        stage.scene.look.sun_altitude = altitude;
        const Image cached = drawn(true);
        const Image live = drawn(false);
        EXPECT_GT(mean_difference(cached, live), 0) << "the cache is in use";
        // One filters light and the other slopes, so single pixels differ.
        EXPECT_LT(mean_difference(downsample(cached), downsample(live)), 1.5) << altitude;
    }
}

TEST_F(Picture, AVoidIsAHoleWithADriverThatCannotMultisample) {
    const std::string dem = measured(heights_from({61, 41}, [](int x, int y) {
        return std::abs(x - 30) < 8 && std::abs(y - 20) < 8 ? kVoid : 0.1 * x;
    }));
    const Image image = render({dem, "--camera", "top", "--resolution", "60x40"},
                               mesa_only() + Words{"GALLIUM_DRIVER=softpipe", "LIBGL_ALWAYS_SOFTWARE=1"});
    EXPECT_EQ(image(30, 20), kLoud);
    EXPECT_NE(image(10, 20), kLoud);
}

} // namespace relievo::test
