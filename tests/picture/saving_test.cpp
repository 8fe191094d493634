// Picture files, tiles, map marks and tours.
#include "cli/headless_scene.hpp"
#include "picture/tiled_renderer.hpp"
#include "support/pictures.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace relievo::test {

TEST_F(Picture, ATiledPictureIsTheSameAsOneDrawnWhole) {
    const std::string dem = heightmap(rough_heights({400, 300}, 3));
    for (const Words& flags :
         {Words{"--water", "0.4", "--contours", "auto", "--texture", texture(quadrants({900, 900}))},
          Words{"--camera", "-20,22,30,30,-12", "--look", "dusk", "--quality", "best"},
          Words{"--orthographic", "--transparent", "--surface", "sky-view"}}) {
        HeadlessScene stage(parse_command_line(Words{dem} + flags));
        const auto drawn_in = [&](glm::ivec2 tile) {
            auto content = stage.content(stage.first_camera(), {301, 203});
            content.transparent = stage.scene.picture.transparent;
            TiledRenderer maker(tile);
            maker.start(content);
            while (!maker.step(stage.terrain, true)) {
            }
            return maker.take();
        };
        const Image whole = drawn_in({1024, 1024});
        const Image tiled = drawn_in({110, 76});
        EXPECT_LT(mean_difference(tiled, whole), 0.02) << flags[0];
        // Rounding may move a sample across an edge, but no row or column stands out as a seam would.
        for (const glm::ivec2 strip : {glm::ivec2(1, 203), glm::ivec2(301, 1)}) {
            for (const CellRect& line : blocks_of({{0, 0}, {301, 203}}, strip)) {
                ASSERT_LT(mean_difference(tiled.crop(line), whole.crop(line)), 0.25) << flags[0];
            }
        }
    }
}

TEST_F(Picture, ATransparentPictureOverAColourIsThePictureOnThatColour) {
    const Words scene{heightmap(rough_heights({90, 60}, 1)), "--base", "on"};
    const Image opaque = render(scene);
    Image laid = render(scene + Words{"--transparent"});
    EXPECT_EQ(laid(2, 2).a, 0);
    EXPECT_EQ(laid(120, 80).a, 255);
    for (Rgba& pixel : laid.cells()) {
        pixel = glm::mix(glm::vec4(kLoud), glm::vec4(pixel), pixel.a / 255.0F) + 0.5F;
    }
    EXPECT_LT(mean_difference(laid, opaque), 0.2);
}

TEST_F(Picture, AJpegShowsWhatAPngDoes) {
    const Words scene{heightmap(rough_heights({90, 60}, 1)), "--background", "sky"};
    const Image png = render(scene);
    render(scene + Words{"-o", folder / "a.JPEG"});
    EXPECT_TRUE(read_file(folder / "a.JPEG").starts_with("\xFF\xD8"));
    EXPECT_LT(mean_difference(read_image(folder / "a.JPEG"), png), 2.5);
}

TEST_F(Picture, AGeoTiffLinesUpWithItsDem) {
    // One bright block, whose edges are half-way between cells.
    const auto block = [](int x, int y) { return x >= 50 && x < 60 && y >= 10 && y < 20 ? 1 : 0; };
    const Format geographic{.transform = {{7, 0.001, 0, 60, 0, -0.001}}, .crs = "EPSG:4326"};
    for (const Format& format : {utm(30), geographic}) {
        const std::string dem = write_raster(folder / "dem.tif", heights_from({81, 41}, block), format);
        const std::string map = folder / "map.tif";
        for (const char* camera : {"top", "20,50,-15,30,-90,45"}) {
            ASSERT_EQ(relievo({"render", dem, "-o", map, "--resolution", "500x400", "--ramp", "grey",
                               "--ramp-range", "0,1", "--kind", "measured", "--surface", "tint", "--camera",
                               camera})
                          .status,
                      0);
            const auto& at = *format.transform;
            const auto bright = [&](double column, double row) {
                return std::stoi(run({"gdallocationinfo", "-valonly", "-b", "2", "-geoloc", map,
                                      fmt::format("{}", at[0] + (column * at[1])),
                                      fmt::format("{}", at[3] + (row * at[5]))})
                                     .out) > 128;
            };
            EXPECT_TRUE(bright(50.3, 15) && bright(59.7, 15) && bright(55, 10.3) && bright(55, 19.7))
                << camera;
            EXPECT_FALSE(bright(49.7, 15) || bright(60.3, 15) || bright(55, 9.7) || bright(55, 20.3))
                << camera;
        }
        EXPECT_THAT(run({"gdalsrsinfo", "-o", "epsg", map}).out, testing::HasSubstr(format.crs));
    }
    const Outcome nowhere = relievo({"render", "-o", folder / "sample.tif"});
    EXPECT_EQ(nowhere.status, 1);
    EXPECT_THAT(nowhere.err, testing::HasSubstr("needs a georeferenced DEM"));
}

TEST_F(Picture, InAnOrthographicViewTheFarEdgeIsAsWideAsTheNear) {
    const Words flat{heightmap(Grid<float>({9, 9}, 0.0F)), "--quality", "draft"};
    const auto width = [](const Image& image, int y) {
        return 240 - std::ranges::count(image.row(y), kLoud);
    };
    const Image parallel = render(flat + Words{"--orthographic"});
    EXPECT_GT(width(parallel, 60), 100);
    EXPECT_EQ(width(parallel, 60), width(parallel, 110));
    const Image perspective = render(flat);
    EXPECT_LT(width(perspective, 60), width(perspective, 110) - 20);
}

TEST_F(Picture, EachMapMarkKeepsToItsOwnCorner) {
    const Words scene{measured(rough_heights({241, 161}, 1)),
                      "--resolution",
                      "720x480",
                      "--camera",
                      "top",
                      "--quality",
                      "draft"};
    const Image plain = render(scene);
    std::vector<Bounds> corners;
    for (const char* mark : {"--legend", "--scale-bar", "--north-arrow"}) {
        const Image marked = render(scene + Words{mark});
        Bounds changed;
        for (const CellRect& pixel : blocks_of(full_rect(plain.size()), {1, 1})) {
            if (marked[pixel.begin] != plain[pixel.begin]) {
                changed.include(glm::dvec2(pixel.begin));
            }
        }
        ASSERT_FALSE(changed.empty()) << mark;
        EXPECT_LT(changed.size().x * changed.size().y, 720 * 480 / 10) << mark;
        EXPECT_TRUE(std::ranges::none_of(corners, [&](const Bounds& other) {
            return other.touches(changed);
        })) << mark;
        corners.push_back(changed);
    }
}

TEST_F(Picture, AFlightRunsFromItsFirstViewpointToItsLast) {
    const Words scene{heightmap(rough_heights({90, 60}, 1)),
                      "--quality",
                      "draft",
                      "--viewpoint",
                      "Start=-40,40,40,45,-30",
                      "--viewpoint",
                      "home",
                      "--viewpoint",
                      "End=30,35,0,270,-40"};
    const Image start = render(scene + Words{"--camera", "Start"});
    const Image end = render(scene + Words{"--camera", "End"});
    render(scene + Words{"--tour", "flight", "--seconds", "1", "--fps", "6", "-o", folder / "f.png"});
    EXPECT_EQ(folder.names().size(), 2 + 6);
    EXPECT_LT(mean_difference(read_image(folder / "f-0001.png"), start), 0.01);
    EXPECT_LT(mean_difference(read_image(folder / "f-0006.png"), end), 0.01);
}

TEST_F(Picture, ATurntableVideoShowsEachSideInTurn) {
    const std::string video = folder / "turn.mp4";
    const Words scene{"render",       heightmap(Grid<float>({9, 9}, 0.0F)),
                      "--texture",    texture(quadrants({64, 64})),
                      "--resolution", "161x121",
                      "--tour",       "turntable",
                      "--seconds",    "1",
                      "--fps",        "4",
                      "-o",           video};
    const Outcome without = relievo(scene, {"PATH=" + folder / ""});
    EXPECT_EQ(without.status, 1);
    EXPECT_THAT(without.err, testing::HasSubstr("ffmpeg"));
    EXPECT_EQ(folder.names(), (Words{"dem.png", "texture.png"}));

    ASSERT_EQ(relievo(scene).status, 0);
    ASSERT_EQ(run({"ffmpeg", "-i", video, folder / "%d.png"}).status, 0);
    EXPECT_EQ(folder.names().size(), 3 + 4);
    std::vector<Rgba> near_left;
    for (const char* frame : {"1.png", "2.png", "3.png", "4.png"}) {
        near_left.push_back(read_image(folder / frame)(55, 72));
    }
    EXPECT_TRUE(same_hue(near_left[0], kBlue));
    EXPECT_TRUE(same_hue(near_left[2], kGreen));
    EXPECT_TRUE(same_hue(near_left[1], kRed)
                    ? same_hue(near_left[3], kYellow)
                    : same_hue(near_left[1], kYellow) && same_hue(near_left[3], kRed));
}

TEST_F(Picture, AVideoOfOddSizeHasNoBlackEdge) {
    ASSERT_EQ(relievo({"render", "--tour", "turntable", "--seconds", "1", "--fps", "2", "--resolution",
                       "101x61", "--background", "ffffff", "-o", folder / "a.mp4"})
                  .status,
              0);
    ASSERT_EQ(run({"ffmpeg", "-i", folder / "a.mp4", "-frames:v", "1", folder / "first.png"}).status, 0);
    const Image first = read_image(folder / "first.png");
    EXPECT_GT(std::min(first(101, 2).g, first(2, 61).g), 240);
}

TEST_F(Picture, ATourThatFailsOrIsInterruptedLeavesNoFrameAndKeepsTheOldOnes) {
    write_file(folder / "a-0001.png", "old");
    const Words before = folder.names();
    // Its first frames, of empty sky, are small.
    const Words flight{RELIEVO_PROGRAM, "render", "--viewpoint",  "0,300,0,0,80/auto/0.6",
                       "--viewpoint",   "home",   "--tour",       "flight",
                       "--seconds",     "1",      "--resolution", "200x150",
                       "--background",  "000000", "-o",           folder / "a.png",
                       "--fps"};
    const Outcome failed = run(Words{"prlimit", "--fsize=8000"} + flight + Words{"5"});
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err, testing::ContainsRegex("Cannot write .*a-000[2-9]"));
    EXPECT_EQ(folder.names(), before);

    Process long_one(flight + Words{"120"});
    ASSERT_TRUE(eventually(
        [&] { return std::distance(std::filesystem::recursive_directory_iterator(folder / ""), {}) > 5; }));
    run({"kill", std::to_string(long_one.id())});
    long_one.wait();
    EXPECT_EQ(folder.names(), before);
    EXPECT_EQ(read_file(folder / "a-0001.png"), "old");
}

} // namespace relievo::test
