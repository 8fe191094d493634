// One cut in pictures and in every export, and heightmaps in tiles.
#include "support/exporting.hpp"
#include "support/reading.hpp"

#include <numbers>
#include <random>

namespace relievo::test {
TEST_F(Exporting, ACutIsTheSameInAPictureAMeshAndARaster) {
    // A triangle with a square hole. Each mask is of its box, 60 by 40 cells from (20, 5).
    const Words cut{"--cut", "400,-100,1600,-100,400,-900;500,-200,700,-200,700,-400,500,-400"};
    const auto depth_inside = [](glm::dvec2 at) {
        const glm::dvec2 off_hole = glm::abs(at - 10.0) - 5.0;
        return std::min(
            {at.x, at.y, (120 - (2 * at.x) - (3 * at.y)) / std::sqrt(13), std::max(off_hole.x, off_hole.y)});
    };
    ASSERT_EQ(relievo(Words{"render", dem, "--camera", "top", "--transparent", "--resolution", "600x400",
                            "-o", folder / "top.png"} +
                      cut)
                  .status,
              0);
    const Image top = read_image(folder / "top.png");
    for (const CellRect& pixel : blocks_of(full_rect(top.size()), {1, 1})) {
        const double depth = depth_inside((glm::dvec2(pixel.begin) + 0.5) / 10.0);
        ASSERT_TRUE(std::abs(depth) < 0.1 || top[pixel.begin].a == (depth > 0 ? 255 : 0))
            << pixel.begin.x << " " << pixel.begin.y;
    }

    save("a.obj", cut + Words{"--size", "60", "--max-error", "1"});
    save("a.tif", cut);
    save("slope.tif", cut + Words{"--product", "slope"});
    save("a.png", cut);
    const Model model = read_back("a.obj");
    const Grid<float> heights = cells_of(folder / "a.tif");
    const Grid<float> slopes = cells_of(folder / "slope.tif");
    const Image mask = read_image(folder / "a-mask.png");
    ASSERT_EQ(heights.size(), glm::ivec2(61, 41));
    for (const CellRect& cell : blocks_of(full_rect(heights.size()), {1, 1})) {
        const glm::ivec2 at = cell.begin;
        const bool inside = depth_inside(at) >= 0;
        ASSERT_EQ(!is_void(heights[at]), inside);
        ASSERT_EQ(!is_void(slopes[at]), inside);
        ASSERT_EQ(mask[at].r, inside ? 255 : 0);
        if (const double y = model.y_at(at - glm::ivec2(30, 20)); std::abs(depth_inside(at)) > 0.01) {
            ASSERT_TRUE(inside ? std::abs((20 * y) + lopsided(20, 45) - lopsided(at.x + 20, at.y + 5)) <= 1.01
                               : std::isnan(y));
        }
    }
}

TEST_F(Exporting, ACutHasWallsAndWhatIsCutAwayCastsNoShadow) {
    // A tower in the west, which a cut in the east leaves out.
    dem = write_raster(folder / "dem.tif",
                       heights_from({101, 51}, [](int x, int) { return x > 30 && x < 40 ? 900 : 0; }),
                       twenties);
    const auto picture = [&](const Words& flags) {
        EXPECT_EQ(relievo(Words{"render", dem, "--crop", "1000,0,2000,-1000", "--cut", "circle", "--look",
                                "clay", "--sun", "270,20", "--base-thickness", "20", "--transparent",
                                "--resolution", "200x200", "-o", folder / "a.png"} +
                          flags)
                      .status,
                  0);
        return read_image(folder / "a.png");
    };
    EXPECT_EQ(picture({"--camera", "top"})(60, 100),
              picture({"--camera", "top", "--shadows", "off", "--occlusion", "0"})(60, 100));
    // From the south and level, the disc is a wall 50 wide and 10 high.
    const Image side = picture({"--camera", "25,0,100,0,0,100"});
    for (const auto& [at, alpha] : {std::pair(glm::ivec2(52, 102), 255),
                                    {{147, 118}, 255},
                                    {{48, 110}, 0},
                                    {{152, 110}, 0},
                                    {{100, 97}, 0},
                                    {{20, 80}, 0}}) {
        EXPECT_EQ(side[at].a, alpha) << at.x << " " << at.y;
    }
}

TEST_F(Exporting, ACutThatLeavesNothingSaysWhy) {
    const std::string line = write_file(
        folder / "line.geojson", R"({"type": "LineString", "coordinates": [[400, -200], [1200, -800]]})");
    for (const auto& [cut, cause] : {std::pair<std::string, const char*>(line, "has no polygon"),
                                     {"9000,0,9500,0,9000,-500", "leaves nothing"},
                                     {"400,-100,800,-200,1200,-300", "leaves nothing"},
                                     {folder / "none.kml", "none.kml"},
                                     {"sqare", "circle, hexagon, a file"},
                                     {"1,2,3", "expected"},
                                     {"400,-100,800,-200", "three corners"}}) {
        for (const Words& command :
             {Words{"export", "-o", folder / "no.stl"}, Words{"render", "-o", folder / "no.png"}}) {
            const Outcome outcome = relievo(command + Words{dem, "--cut", cut});
            EXPECT_NE(outcome.status, 0) << cut;
            EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
        }
    }
    // A border far larger than the DEM keeps its direction.
    save("a.png", {"--cut", "-1e9,499999500,1e9,-500000500,1e9,1e9"});
    const Image mask = read_image(folder / "a-mask.png");
    EXPECT_EQ(mask(20, 34).r + mask(20, 36).r, 255);
}

TEST_F(Exporting, EngineTilesShareTheirEdgesAndOneRange) {
    const std::string report = save("t.r16", {"--engine", "unreal", "--tiles", "3x2"}).out;
    EXPECT_NEAR(figure_in(report, "Tile step"), 200'000 / 3.0, 0.1);
    const auto samples = [&](const char* name) {
        Grid<std::uint16_t> levels({127, 127});
        read_file(folder / name).copy(reinterpret_cast<char*>(levels.cells().data()), levels.bytes());
        return levels;
    };
    const auto middle = samples("t_x1_y0.r16");
    EXPECT_EQ(middle.crop({{126, 0}, {127, 127}}), samples("t_x2_y0.r16").crop({{0, 0}, {1, 127}}));
    EXPECT_EQ(middle.crop({{0, 126}, {127, 127}}), samples("t_x1_y1.r16").crop({{0, 0}, {127, 1}}));
    EXPECT_NEAR(middle(63, 0), (lopsided(50, 0) - 500) / 400 * 65535, 1);
    EXPECT_EQ(read_image(folder / "t_x1_y0-normal.png").crop({{126, 0}, {127, 127}}),
              read_image(folder / "t_x2_y0-normal.png").crop({{0, 0}, {1, 127}}));

    save("t.tif", {"--tiles", "2x2"});
    for (const char* name : {"t_x1_y0.tif", "t_x1_y1.tif"}) {
        EXPECT_NEAR(
            std::stod(run({"gdallocationinfo", "-valonly", "-geoloc", folder / name, "1500", "-500"}).out),
            lopsided(75, 25), 1e-3);
    }
}

TEST_F(Exporting, ASplatMapHasTheWeightsOfWhatTheMaterialsShow) {
    // A meadow, a cliff, and a snowy plateau.
    dem = write_raster(
        folder / "dem.tif",
        heights_from({101, 51}, [](int x, int) { return std::clamp(100 * (x - 40), 0, 2000) + 1000; }),
        twenties);
    const Words materials{"--layer", "materials", "--style", "snow-line=2500"};
    save("a.raw", materials + Words{"--engine", "unity"});
    const Image splat = read_image(folder / "a-splat.png");
    ASSERT_EQ(splat.size(), glm::ivec2(129));
    EXPECT_TRUE(std::ranges::all_of(
        splat.cells(), [](Rgba weights) { return weights.r + weights.g + weights.b + weights.a == 255; }));
    EXPECT_EQ(splat(20, 64), Rgba(255, 0, 0, 0));
    EXPECT_EQ(splat(58, 64), Rgba(0, 0, 255, 0));
    EXPECT_EQ(splat(110, 64), Rgba(0, 0, 0, 255));

    save("b.r16", materials + Words{"--engine", "unreal"});
    EXPECT_EQ(read_image(folder / "b-snow.png")(110, 64).r, 255);
    EXPECT_EQ(read_image(folder / "b-soil.png")(110, 64).r, 0);
}

TEST_F(Exporting, GeoTiffTilesKeepTheDemsOwnCellsAndOthersSayThatTheyDoNot) {
    const Grid<float> heights = hills({64, 50});
    dem = write_raster(folder / "even.tif", heights, utm(30));
    save("a.tif", {"--tiles", "2x2"});
    const auto tile = dem_of({folder / "a_x1_y1.tif"});
    EXPECT_EQ(largest_difference(cells_of(*tile), heights.crop({{31, 24}, {64, 50}})), 0);
    EXPECT_EQ(tile->georeference.origin, glm::dvec2(dem_of({dem})->georeference.to_map({31, 24})));
    EXPECT_THAT(save("a.png", {"--tiles", "2x2"}).err, testing::HasSubstr("resampled to 65 × 51"));
}

TEST_F(Exporting, TilesAndMasksThatAnEarlierExportLeavesAreNamed) {
    EXPECT_THAT(save("a.png", {"--tiles", "2x1"}).err, testing::Not(testing::HasSubstr("earlier")));
    EXPECT_THAT(save("a.png").err, testing::HasSubstr("still there, such as a_x0_y0.png"));
    EXPECT_THAT(save("a.tif").err, testing::Not(testing::HasSubstr("earlier")));
    EXPECT_THAT(
        relievo({"export", folder / "a_x0_y0.png", folder / "a_x1_y0.png", "-o", folder / "a.png"}).err,
        testing::Not(testing::HasSubstr("earlier")));
    save("b.png", {"--cut", "circle"});
    EXPECT_THAT(save("b.png").err, testing::HasSubstr("b-mask.png"));
}

TEST_F(Exporting, ACutMeshReportsItsOwnHeight) {
    dem = write_raster(folder / "bowl.tif",
                       heights_from({101, 101}, [](int x, int y) { return std::hypot(x - 50, y - 50); }),
                       utm(1));
    EXPECT_NEAR(figure_in(save("a.glb", {"--cut", "circle"}).out, "100 × 100 ×"), 50, 0.5);
}

TEST_F(Exporting, AutoExaggerationIsTheSameForEveryKindOfMesh) {
    std::mt19937 random(1);
    dem = write_raster(folder / "noisy.tif",
                       heights_from({600, 600}, [&](int, int) { return (random() % 100) / 50.0; }), utm(30));
    EXPECT_EQ(
        figure_in(save("a.glb", {"--exaggeration", "auto", "--max-triangles", "500"}).out, "Exaggeration"),
        figure_in(save("b.glb", {"--exaggeration", "auto", "--num", "4"}).out, "Exaggeration"));
}

} // namespace relievo::test
