// Exports through the real program, read back by assimp, admesh and GDAL.
#include "support/exporting.hpp"

#include <numbers>

namespace relievo::test {

TEST_F(Exporting, AMeshHasItsOrientationScaleTextureAndBound) {
    for (const std::string name : {"a b.obj", "a.GLB"}) {
        const double reported = figure_in(
            save(name, {"--max-error", "2", "--exaggeration", "2", "--texture", paint}).out, "Error");
        const Model model = read_back(name);
        EXPECT_LT(model.faces.size(), 200);
        double worst = 0;
        for (const CellRect& cell : blocks_of({{0, 0}, {101, 51}}, {1, 1})) {
            const double metres = 500 + (10 * model.y_at(glm::dvec2(cell.begin) - glm::dvec2(50, 25)));
            ASSERT_FALSE(std::isnan(metres));
            worst = std::max(worst, std::abs(metres - lopsided(cell.begin.x, cell.begin.y)));
        }
        EXPECT_LE(worst, 2);
        EXPECT_NEAR(worst, reported, 1e-3);
        for (std::size_t i = 0; i < model.positions.size(); ++i) { // Assimp counts v from the bottom.
            EXPECT_NEAR(model.uvs[i].x, 0.5 + (model.positions[i].x / 100), 1e-6);
            EXPECT_NEAR(model.uvs[i].y, 0.5 - (model.positions[i].z / 50), 1e-6);
            EXPECT_GT(model.normals[i].y, 0.3);
        }
    }
    EXPECT_THAT(run({"assimp", "info", folder / "a b.obj"}).out, testing::HasSubstr("'a_b-texture.png'"));
    EXPECT_EQ(read_image(folder / "a_b-texture.png"), quadrants({64, 48}));
    ASSERT_EQ(run({"assimp", "extract", folder / "a.GLB", folder / "inner.png"}).status, 0);
    EXPECT_EQ(read_image(folder / "inner_img0.png"), quadrants({64, 48}));
}

TEST_F(Exporting, WithNoTextureTheColoursAreThoseOnScreen) {
    for (const char* surface : {"slope", "aspect", "hillshade", "sky-view"}) {
        const Words look{"--surface", surface};
        save("a.obj", look);
        relievo(
            Words{"render", dem, "--camera", "top", "--resolution", "1024x512", "-o", folder / "top.png"} +
            look);
        EXPECT_LT(mean_difference(read_image(folder / "a-texture.png"), read_image(folder / "top.png")), 2)
            << surface;
    }
    save("a.obj", {"--ramp", "grey", "--ramp-range", "500,1010"});
    EXPECT_NEAR(read_image(folder / "a-texture.png")(256, 128).g, (lopsided(25, 12.5) - 500) / 2, 1);
}

TEST_F(Exporting, ACropFillsTheSizeAndKeepsItsShapeAndItsPartOfTheTexture) {
    save("a.obj", {"--crop", "2000,-100,1200,-500", "--num", "20", "--texture", paint});
    const Model model = read_back("a.obj");
    EXPECT_NEAR(model.y_at({-50, 25}), 0, 1e-5);
    EXPECT_NEAR(model.y_at({50, -25}), (lopsided(100, 5) - lopsided(60, 25)) / 8, 1e-4);
    const Image colours = read_image(folder / "a-texture.png");
    EXPECT_EQ(colours(0, 0), kGreen);
    EXPECT_EQ(colours[colours.size() - glm::ivec2(1, 2)], kGreen);
    EXPECT_EQ(relievo({"export", dem, "--crop", "9000,0,9500,-500", "-o", folder / "b.glb"}).status, 1);
}

TEST_F(Exporting, APrintIsOneWatertightSolidInMillimetres) {
    dem = write_raster(folder / "dem.tif",
                       heights_from({101, 51},
                                    [](int x, int y) {
                                        return std::hypot(x - 30, y - 25) < 8 || x + y > 135 ? kVoid
                                                                                             : lopsided(x, y);
                                    }),
                       twenties);
    double filled_volume = 0;
    for (const Words& flags : {Words{}, Words{"--keep-holes"}, Words{"--num", "50"}}) {
        EXPECT_THAT(save("a.stl", flags + Words{"--size", "200", "--base-mm", "3"}).out,
                    testing::HasSubstr("1:10,000"));
        const std::string report = run({"admesh", folder / "a.stl"}).out;
        for (const char* fault : {"Total disconnected facets", "Degenerate facets", "Facets reversed",
                                  "Backwards edges", "Normals fixed"}) {
            EXPECT_EQ(figure_in(report, fault), 0) << fault;
        }
        EXPECT_EQ(figure_in(report, "Number of parts"), 1);
        EXPECT_EQ(figure_in(report, "Max X"), 200);
        EXPECT_EQ(figure_in(report, "Max Y"), 100);
        EXPECT_EQ(figure_in(report, "Min Z"), 0);
        EXPECT_NEAR(figure_in(report, "Max Z"), 43, 1e-3);
        filled_volume = flags.empty() ? figure_in(report, "Volume") : filled_volume;
        const double hole = flags == Words{"--keep-holes"} ? std::numbers::pi * 17 * 17 * 21 : 0;
        EXPECT_NEAR(figure_in(report, "Volume"), filled_volume - hole, 1500);
    }
    const glm::dvec3 summit =
        std::ranges::max(read_back("a.stl").positions, {}, [](const glm::dvec3& at) { return at.z; });
    EXPECT_EQ(glm::dvec2(summit), glm::dvec2(200, 100)) << "in the north-east";
}

TEST_F(Exporting, AnIslandFillsThePrintsSizeAndFeetStayConverted) {
    const auto island = [](int x, int y) { return std::hypot(x - 70, y - 20) < 10 ? 300 + x : kVoid; };
    dem = write_raster(folder / "dem.tif", heights_from({101, 51}, island),
                       {.transform = {{6e6, 20, 0, 2e6, 0, -20}}, .crs = "EPSG:2227"});
    save("a.stl");
    const std::string report = run({"admesh", folder / "a.stl"}).out;
    EXPECT_NEAR(std::max(figure_in(report, "Max X"), figure_in(report, "Max Y")), 100, 1e-4);
    EXPECT_EQ(figure_in(report, "Min X"), 0);

    save("a.tif");
    EXPECT_NEAR(figure_in(relievo({"info", folder / "a.tif", "--json"}).out, "\"max\""), 379 * 0.3048, 1e-3);
}

TEST_F(Exporting, AFlatPrintGetsAdviceAndATrackItsWidthAndHeight) {
    dem = write_raster(folder / "dem.tif",
                       heights_from({101, 51}, [](int x, int) { return x == 0 ? 20 : 0; }), twenties);
    EXPECT_THAT(save("a.stl").err, testing::HasSubstr("An exaggeration of 10 "));
    const double bare = figure_in(run({"admesh", folder / "a.stl"}).out, "Volume");
    const std::string track = write_file(
        folder / "t.geojson", R"({"type": "LineString", "coordinates": [[400, -200], [1200, -800]]})");
    save("a.stl", {track, "--track-width", "2", "--track-height", "1.5"});
    const std::string report = run({"admesh", folder / "a.stl"}).out;
    EXPECT_NEAR(figure_in(report, "Max Z"), 2 + 1.5, 1e-3);
    EXPECT_NEAR(figure_in(report, "Volume") - bare, ((50 * 2) + std::numbers::pi) * 1.5, 3);
}

TEST_F(Exporting, HeightmapsKeepTheirValuesAndAGeoTiffItsPlace) {
    EXPECT_EQ(figure_in(save("a.png").out, "White"), 900);
    save("a.r16");
    save("a.tif", {"--crop", "1000,-100,1800,-500"});
    for (const char* name : {"a.png", "a.r16"}) {
        EXPECT_EQ(value_at(name, 0, 50), 0);
        EXPECT_NEAR(value_at(name, 75, 15), (lopsided(75, 15) - 500) / 400 * 65535, 0.5);
    }
    EXPECT_EQ(
        std::stod(run({"gdallocationinfo", "-valonly", "-geoloc", folder / "a.tif", "1500", "-300"}).out),
        lopsided(75, 15));
}

TEST_F(Exporting, EachEnginesNumbersRebuildTheGroundAndItsFileReopensTheRightWayRound) {
    const double north_west = lopsided(0, 0);
    const std::string unity = save("unity.raw", {"--engine", "unity", "--texture", paint}).out;
    EXPECT_EQ(read_file(folder / "unity.raw").size(), 129 * 129 * 2);
    EXPECT_EQ(figure_in(unity, "Terrain Size Z"), 1000);
    EXPECT_NEAR(figure_in(unity, "Position Y") +
                    (value_at("unity.raw", 0, 128) / 65536 * figure_in(unity, "Terrain Size Y")),
                north_west, 0.01);
    EXPECT_EQ(read_image(folder / "unity-texture.png"), quadrants({64, 48}));

    const std::string unreal = save("unreal.r16", {"--engine", "unreal", "--heightmap-size", "253"}).out;
    EXPECT_NEAR(252 * figure_in(unreal, "Scale X"), 200'000, 0.1);
    EXPECT_NEAR(figure_in(unreal, "Location Z") +
                    ((value_at("unreal.r16", 0, 0) - 32768) / 128 * figure_in(unreal, "Scale Z")),
                100 * north_west, 1);

    EXPECT_THAT(save("godot.r16", {"--engine", "godot"}).out, testing::HasSubstr("128, 65"));
    EXPECT_THAT(read_file(folder / "godot-import.txt"), testing::HasSubstr("500, 900"));

    // The ground faces south-west.
    EXPECT_EQ(read_image(folder / "unity-normal.png")(10, 100), Rgba(121, 91, 249, 255));
    EXPECT_EQ(read_image(folder / "unreal-normal.png")(10, 100), Rgba(121, 164, 249, 255));

    for (const char* name : {"unity.raw", "unreal.r16", "godot.r16"}) {
        dem = folder / name;
        save("again.obj", {"--num", "10"});
        const Model model = read_back("again.obj");
        EXPECT_NEAR(model.y_at({-50, -24.9}), 15, 0.1) << name;
        EXPECT_NEAR(model.y_at({50, 24.9}), 5, 0.1) << name;
    }
    EXPECT_EQ(
        relievo({"export", dem, "--engine", "unity", "--heightmap-size", "500", "-o", folder / "no.raw"})
            .status,
        2);
    EXPECT_EQ(relievo({"export", dem, "--engine", "unity", "-o", folder / "no.glb"}).status, 2);
}

TEST_F(Exporting, ADemPastTheBudgetComesFromCoarserCellsAndSaysSo) {
    dem = write_raster(folder / "dem.tif",
                       heights_from({2401, 2101}, [](int x, int y) { return x + (2 * y); }), twenties);
    EXPECT_THAT(save("a.glb", {"--memory", "64", "--max-error", "1"}).err,
                testing::HasSubstr("averaged 2 × 2"));
    EXPECT_EQ(read_back("a.glb").faces.size(), 2);
}

TEST_F(Exporting, AFailedWriteLeavesNoFileAndKeepsTheOldOnes) {
    const Words before =
        (write_file(folder / "a.obj", "old"), write_file(folder / "a.stl", "old"), folder.names());
    // The mesh itself fits, but its texture does not.
    for (const Words& arguments : {Words{"a.obj", "--num", "2"}, Words{"a.stl"}, Words{"a.glb"},
                                   Words{"a.r16", "--engine", "unity"}}) {
        const Outcome outcome = run(
            Words{"prlimit", "--fsize=4096", RELIEVO_PROGRAM, "export", dem, "-o", folder / arguments[0]} +
            Words(arguments.begin() + 1, arguments.end()));
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::HasSubstr("Cannot write"));
    }
    EXPECT_EQ(folder.names(), before);
    EXPECT_EQ(read_file(folder / "a.obj") + read_file(folder / "a.stl"), "oldold");
}

TEST_F(Exporting, AMeshEndsAtItsLastValidCells) {
    dem = write_raster(
        folder / "dem.tif",
        heights_from({101, 51}, [](int x, int y) { return x == 0 || y == 0 ? kVoid : lopsided(x, y); }),
        twenties);
    save("a.obj");
    const Model model = read_back("a.obj");
    EXPECT_TRUE(std::isnan(model.y_at({-49.5, 0})) && std::isnan(model.y_at({0, -24.5})));
    EXPECT_NEAR(model.y_at({-49, -24}), (lopsided(1, 1) - lopsided(1, 50)) / 20, 0.03);
}

TEST_F(Exporting, WhatAnEngineCannotHoldIsScaledToFit) {
    dem = write_raster(folder / "dem.tif", heights_from({101, 51}, lopsided),
                       {.transform = {{0, 1200, 0, 0, 0, -1200}}});
    const Outcome unity = save("unity.raw", {"--engine", "unity"});
    EXPECT_EQ(figure_in(unity.out, "Terrain Size X"), 60'000);
    EXPECT_NEAR(figure_in(unity.out, "Terrain Size Y"), 200, 0.01);
    EXPECT_THAT(unity.err, testing::HasSubstr("scaled 1:2 "));

    const Outcome godot = save("godot.r16", {"--engine", "godot", "--texture", paint});
    EXPECT_NEAR(figure_in(godot.out, "Vertex Spacing"), 120'000 / 127.0 / 10, 1e-3);
    EXPECT_THAT(godot.out, testing::HasSubstr("50, 90"));
    const Image colours = read_image(folder / "godot-texture.png");
    EXPECT_EQ(colours.size(), glm::ivec2(128, 65));
    EXPECT_EQ(colours(127, 64), kYellow);

    dem = write_raster(folder / "dem.tif", heights_from({8000, 8}, lopsided),
                       {.transform = {{0, 0.05, 0, 0, 0, -0.05}}, .crs = "EPSG:3857"});
    const std::string fine = save("godot.r16", {"--engine", "godot"}).out;
    EXPECT_EQ(figure_in(fine, "R16 Size"), 4096);
    EXPECT_NEAR(figure_in(fine, "Vertex Spacing"), 5 * 400 / 4095.0, 1e-3);
}

TEST_F(Exporting, AGeoTiffKeepsACrsThatItsKeysCannotHold) {
    const auto place_of = [](const std::string& file) {
        return run({"sh", "-c", R"(echo 10 10 | gdaltransform -t_srs EPSG:4326 "$0")", file}).out;
    };
    for (const char* crs :
         {"+proj=eqearth +lon_0=20 +datum=WGS84",
          "+proj=ob_tran +o_proj=longlat +o_lat_p=40 +lon_0=10 +datum=WGS84", "EPSG:32632"}) {
        dem = write_raster(folder / "dem.tif", heights_from({101, 51}, lopsided),
                           {.transform = {{3, 0.01, 0, 5, 0, -0.01}}, .crs = crs});
        ASSERT_NE(place_of(dem), "");
        save("a.tif");
        EXPECT_EQ(place_of(folder / "a.tif"), place_of(dem)) << crs;
        ASSERT_EQ(relievo({"viewshed", dem, "--at", "3.5,4.8", "-o", folder / "b.tif"}).status, 0);
        EXPECT_EQ(place_of(folder / "b.tif"), place_of(dem)) << crs;
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "a.tif.aux.xml"));
}

TEST_F(Exporting, ASlopeMapIsTrueAtEveryLatitude) {
    constexpr double kRise = 1000; // Metres to a cell of a tenth of a degree, eastwards.
    dem = write_raster(folder / "dem.tif", heights_from({300, 300}, [](int x, int) { return kRise * x; }),
                       {.transform = {{0, 0.1, 0, 70, 0, -0.1}}, .crs = "EPSG:4326"});
    save("a.obj", {"--surface", "slope", "--ramp", "grey", "--ramp-range", "0,25.5"});
    const Image map = read_image(folder / "a-texture.png");
    for (const double down : {0.02, 0.5, 0.98}) {
        const double cell_m = 11'150 * std::cos(glm::radians(70 - (30 * down)));
        EXPECT_NEAR(map(100, down * map.rows()).g / 10.0, glm::degrees(std::atan(kRise / cell_m)), 0.2)
            << down;
    }
}

TEST_F(Exporting, AFlagThatDoesNothingOrIsMistypedIsPointedOut) {
    EXPECT_THAT(save("a.tif", {"--surface", "slope"}).err,
                testing::HasSubstr("warning: --surface has no effect on export to .tif"));
    EXPECT_THAT(save("a.obj", {"--surface", "slope", "--size", "9", "--max-error", "3"}).err,
                testing::Not(testing::HasSubstr("warning")));
    EXPECT_THAT(relievo({"info", dem, "--haze", "1"}).err,
                testing::HasSubstr("--haze has no effect on info"));
    for (const auto& [words, advice] :
         {std::pair(Words{"render", dem, "--exageration", "2"}, "Did you mean --exaggeration?"),
          {Words{"export", dem, "--ouput=a.glb"}, "Did you mean --output?"},
          {Words{"rendr", dem}, "Did you mean render?"},
          {Words{"info", dem, "--zzzz"}, "--zzzz is not an option here.\n"}}) {
        EXPECT_EQ(relievo(words).status, 2);
        EXPECT_THAT(relievo(words).err, testing::HasSubstr(advice));
    }
}

} // namespace relievo::test
