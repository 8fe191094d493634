// Prints through the real program, measured in their files.
#include "support/exporting.hpp"
#include "support/solids.hpp"
#include "support/three_mf.hpp"

#include <numbers>
#include <numeric>

namespace relievo::test {
namespace {

using testing::HasSubstr;

/// The DEM is 200 by 100 mm at this size, and a metre is 0.1 mm.
const char* const kTenThousandth = "200";

class Printing : public Exporting {
protected:
    Solid print(const Words& flags) {
        save("a.stl", flags);
        Solid solid = read_stl(folder / "a.stl");
        EXPECT_TRUE(is_closed(solid));
        return solid;
    }

    void use_ground(const std::function<double(int, int)>& height) {
        dem = write_raster(folder / "dem.tif", heights_from({101, 51}, height), twenties);
    }

    void expect_one_sound_part(const std::string& name) {
        const std::string report = run({"admesh", folder / name}).out;
        for (const char* fault :
             {"Total disconnected facets", "Degenerate facets", "Facets reversed", "Backwards edges"}) {
            EXPECT_EQ(figure_in(report, fault), 0) << fault;
        }
        EXPECT_EQ(figure_in(report, "Number of parts"), 1);
    }
};

} // namespace

TEST_F(Printing, ADiscsWallIsRoundHoweverCoarseTheCells) {
    dem = write_raster(folder / "dem.tif", heights_from({12, 9}, [](int x, int y) { return 100 + (x * y); }),
                       {.transform = {{0, 30, 0, 0, 0, -20}}});
    const Solid disc = print({"--cut", "circle"});
    expect_one_sound_part("a.stl");
    EXPECT_NEAR(box_of(disc).high.x, 100, 1e-3);
    EXPECT_NEAR(box_of(disc).high.y, 100, 1e-3);
    for (int step = 0; step < 86; ++step) {
        const double angle = 0.01 + (0.0731 * step);
        const auto walls = crossings_of(disc, {{50, 50, 1}, {std::cos(angle), std::sin(angle), 0}});
        ASSERT_EQ(walls.size(), 2);
        EXPECT_NEAR(walls.back(), 50, 0.005);
    }
}

TEST_F(Printing, AHexagonAndAFileWithAHoleAndTwoPartsHaveTheirAreas) {
    use_ground([](int, int) { return 7; });
    EXPECT_NEAR(volume_of(print({"--cut", "hexagon", "--base-mm", "1"})), 1.5 * std::numbers::sqrt3 * 50 * 50,
                0.1);
    const std::string shapes =
        write_file(folder / "shapes.geojson", R"({"type": "MultiPolygon", "coordinates": [
        [[[105, -105], [705, -105], [705, -805], [105, -805], [105, -105]], [[205, -205], [405, -205], [205, -505], [205, -205]]],
        [[[905, -105], [1105, -105], [1105, -305], [905, -105]]]]})");
    const Solid solid = print({"--cut", shapes, "--base-mm", "1"});
    EXPECT_NEAR(volume_of(solid), (60 * 70) - (20 * 30 / 2.0) + (20 * 20 / 2.0), 0.1);
    EXPECT_TRUE(std::isnan(top_at(solid, {13, 55})) && top_at(solid, {97, 67}) == 1) << "north is up";
}

TEST_F(Printing, NeighbouringCropsFillAGapBetweenThemAlike) {
    use_ground([](int x, int y) { return std::hypot(x - 50, y - 25) < 12 ? kVoid : lopsided(x, y); });
    const Words same{"--scale", "1:10,000", "--datum", "500", "--max-error", "0.1", "--crop"};
    const Solid north = print(same + Words{"0,0,2000,-400"});
    const Solid south = print(same + Words{"0,-400,2000,-1000"});
    for (const double x : {85.0, 100.0, 115.0}) {
        EXPECT_NEAR(top_at(north, {x, 0.001}), top_at(south, {x, 59.999}), 0.03) << x;
    }
}

TEST_F(Printing, SaysWhatWouldSurpriseAtThePrinter) {
    use_ground([](int x, int y) {
        return x < 70 || (x >= 90 && x <= 91 && y >= 20 && y <= 21) ? lopsided(x, y) : kVoid;
    });
    EXPECT_THAT(save("a.stl", {"--scale", "10000"}).err, HasSubstr("2 separate parts, the smallest 2.0 mm"));
    EXPECT_THAT(save("a.stl", {"--water", "5000"}).err, HasSubstr("under the water"));
    EXPECT_THAT(save("a.stl", {"--joints", "pins"}).err, HasSubstr("no joints"));
    EXPECT_THAT(save("a.stl", {"--tiles", "3x1"}).err, testing::Not(HasSubstr("earlier")));
    EXPECT_THAT(save("a.stl", {"--tiles", "2x1"}).err, HasSubstr("still there, such as a_x2_y0.stl"));
}

TEST_F(Printing, AScaleIsTakenAsMapsWriteIt) {
    for (const char* scale : {"20000", "1:20000", "1:20,000", "20.000", "1 : 20 000", "1/20000", "2e4"}) {
        EXPECT_THAT(save("a.stl", {"--scale", scale}).out, HasSubstr("100.0 × 50.0")) << scale;
    }
}

TEST_F(Printing, AGapAtTheEdgeIsFilledAndACoastIsKept) {
    // A slot that reaches the north edge, a lake of voids, and a sea in the east.
    use_ground([](int x, int y) {
        return (x >= 20 && x < 23 && y < 12) || std::hypot(x - 50, y - 30) < 12 || x > 80 + (y / 5) ? kVoid
                                                                                                    : 500;
    });
    const Solid whole = print({"--scale", "10000"});
    EXPECT_EQ(top_at(whole, {42, 95}), 2);
    EXPECT_EQ(top_at(whole, {100, 40.5}), 2);
    EXPECT_TRUE(std::isnan(top_at(whole, {170, 95})));
    EXPECT_NEAR(volume_of(print({"--scale", "10000", "--crop", "600,-200,1000,-900"})), 40 * 70 * 2, 0.01)
        << "through the lake";
    EXPECT_TRUE(std::isnan(top_at(print({"--scale", "10000", "--keep-holes"}), {42, 95})));
}

TEST_F(Printing, AWallThinnerThanTheNozzleIsPointedOut) {
    const Words finned{"--scale", "10000", "--cut",
                       "100,-100,900,-100,900,-400,1500,-400,1500,-403,900,-403,900,-900,100,-900"};
    EXPECT_THAT(save("a.stl", finned).err, HasSubstr("In 1 place a wall is thinner than a 0.4 mm nozzle"));
    for (const Words& sound : {finned + Words{"--nozzle", "0.25"}, Words{"--cut", "hexagon"},
                               Words{"--cut", "circle", "--tiles", "2x2"}, Words{}}) {
        EXPECT_THAT(save("a.stl", sound).err, testing::Not(HasSubstr("thinner")));
    }
}

TEST_F(Printing, TilesMeetAtTheirSeamsAndHoldTheWholePrint) {
    const Words flags{"--size", "180", "--base-mm", "3", "--max-error", "1"};
    const Solid whole = print(flags);
    EXPECT_THAT(save("t.stl", flags + Words{"--tiles", "3x2"}).out, HasSubstr("t_x2_y1.stl"));
    double volume = 0;
    for (const CellRect& tile : blocks_of({{0, 0}, {3, 2}}, {1, 1})) {
        const std::string name = fmt::format("t_x{}_y{}.stl", tile.begin.x, tile.begin.y);
        const Solid solid = read_stl(folder / name);
        EXPECT_TRUE(is_closed(solid));
        expect_one_sound_part(name);
        EXPECT_LT(glm::distance(glm::dvec2(box_of(solid).high), {60, 45}), 1e-3);
        volume += volume_of(solid);
        // Along its edges, it is as high as the whole print is there.
        const glm::dvec2 corner(60 * tile.begin.x, 45 * (1 - tile.begin.y));
        for (int step = 0; step < 15; ++step) {
            const double part = 0.013 + (0.07 * step);
            for (const glm::dvec2 at :
                 {glm::dvec2(1e-3, 45 * part), {59.999, 45 * part}, {60 * part, 1e-3}, {60 * part, 44.999}}) {
                EXPECT_NEAR(top_at(solid, at), top_at(whole, corner + at), 1e-3);
            }
        }
    }
    EXPECT_NEAR(volume / volume_of(whole), 1, 0.003);
    EXPECT_THAT(save("b.stl", flags + Words{"--bed", "50x100"}).out, HasSubstr("4 of 4 × 1"));
    EXPECT_FALSE(std::filesystem::exists(folder / "t.stl"));
}

TEST_F(Printing, ATilesNumberReadsFromBelowAndItsHolesFaceItsNeighbours) {
    save("t.stl", {"--size", kTenThousandth, "--tiles", "2x1", "--joints", "magnets"});
    const Solid west = read_stl(folder / "t_x0_y0.stl");
    const Solid east = read_stl(folder / "t_x1_y0.stl");
    EXPECT_TRUE(is_closed(west) && is_closed(east));
    for (const auto& [y, depth] :
         {std::pair(25.0, 2.2), {27.5, 2.2}, {27.7, 0.0}, {50.0, 0.0}, {75.0, 2.2}}) {
        EXPECT_NEAR(crossings_of(west, {{0, y + 0.01, 4.11}, {1, 0, 0}}).back(), 100 - depth, 1e-3) << y;
        EXPECT_NEAR(crossings_of(east, {{0, y + 0.01, 4.11}, {1, 0, 0}}).front(), depth, 1e-3) << y;
    }
    // The tail of the y hangs under the second half of "x0y0", which from above is on the left.
    Bounds sunk;
    glm::vec3 tail(0, 1e9, 0);
    for (const glm::vec3 vertex : west.vertices) {
        if (std::abs(vertex.z - 0.4) < 1e-4) {
            sunk.include(glm::dvec2(vertex));
            tail = vertex.y < tail.y ? vertex : tail;
        }
    }
    EXPECT_NEAR(sunk.size().x, 20, 0.1);
    EXPECT_LT(tail.x, sunk.centre().x);

    const Outcome thin = relievo(
        {"export", dem, "-o", folder / "no.stl", "--tiles", "2x1", "--joints", "pins", "--base-mm", "2"});
    EXPECT_THAT(thin.err, HasSubstr("need a base of at least 3.1 mm"));
    EXPECT_EQ(thin.status, 1);
}

TEST_F(Printing, PrintsWithOneScaleAndDatumMatch) {
    const Words both{"--scale", "20000", "--datum", "400", "--base-mm", "2", "--max-error", "0.01"};
    const Solid south = print(both + Words{"--crop", "0,-1000,800,-400"});
    const Solid north = print(both + Words{"--crop", "0,-400,2000,0"});
    EXPECT_NEAR(box_of(north).high.x, 100, 1e-4);
    EXPECT_NEAR(top_at(south, {10.1, 29.9999}), 2 + ((lopsided(10.1, 20) - 400) / 20), 1e-3);
    EXPECT_NEAR(top_at(north, {10.1, 1e-4}), top_at(south, {10.1, 29.9999}), 1e-3);
    EXPECT_THAT(relievo({"export", dem, "-o", folder / "no.stl", "--datum", "600"}).err,
                HasSubstr("too far below the datum"));
    EXPECT_THAT(relievo({"export", paint, "-o", folder / "no.stl", "--scale", "600"}).err,
                HasSubstr("true scale is unknown"));
}

TEST_F(Printing, ANameIsRaisedOrSunkOnTheWallOrAPlaqueOfOneSolid) {
    // Only the stem of an L reaches the top of the letters, and it is on the left.
    const Words named{"--title", "L", "--base-mm", "10"};
    const auto wall_at = [](const Solid& solid, double x, double z) {
        return crossings_of(solid, {{x, 0, z}, {0, 1, 0}}).front();
    };
    const Solid raised = print(named);
    expect_one_sound_part("a.stl");
    EXPECT_NEAR(wall_at(raised, 48.5, 7), 0, 1e-3);
    EXPECT_NEAR(wall_at(raised, 51.5, 7), 0.6, 1e-3);
    EXPECT_NEAR(wall_at(raised, 51.5, 2), 0, 1e-3);
    const Solid sunk = print(named + Words{"--name-sunk", "--cut", "circle"});
    EXPECT_NEAR(wall_at(sunk, 48.5, 7) - wall_at(sunk, 51.5, 7), 0.6, 0.01);

    const Solid plaque = print(named + Words{"--name-on", "plaque", "--cut", "circle"});
    expect_one_sound_part("a.stl");
    EXPECT_NEAR(box_of(plaque).high.y, 112, 1e-3);
    EXPECT_NEAR(top_at(plaque, {48.3, 8.5}), 10.6, 1e-3);
    EXPECT_NEAR(top_at(plaque, {51.7, 8.5}), 10, 1e-3);
    EXPECT_THAT(save("a.stl", {"--title", "L", "--base-mm", "2"}).err, HasSubstr("so it is on a plaque"));
    EXPECT_EQ(volume_of(print({"--title", "L", "--name-on", "none"})), volume_of(print({})));
}

TEST_F(Printing, WaterLiesAStepBelowItsShoreAndA3mfHasItsPartsInColour) {
    use_ground([](int x, int y) { return 10 * std::min(std::hypot(x - 30, y - 25), 20.0); });
    const std::string track = write_file(
        folder / "t.geojson", R"({"type": "LineString", "coordinates": [[1200, -200], [1800, -200]]})");
    const Words lake{track,          "--size",  kTenThousandth, "--water",   "100",
                     "--water-step", "1",       "--base-mm",    "3",         "--max-error",
                     "0.2",          "--title", "<&>\x01",      "--name-on", "none"};
    const Solid whole = print(lake);
    EXPECT_NEAR(top_at(whole, {79.5, 50.1}), 3, 1e-3);
    EXPECT_NEAR(top_at(whole, {82, 50.1}), 3 + 1 + 1, 0.03);

    save("a.3mf", lake);
    const std::vector<ThreeMfPart> parts = read_3mf(folder / "a.3mf");
    ASSERT_EQ(parts.size(), 3);
    double volume = 0;
    for (const ThreeMfPart& part : parts) {
        EXPECT_TRUE(part.manifold && is_closed(part.solid)) << part.name;
        volume += volume_of(part.solid);
    }
    EXPECT_EQ(parts[0].name + parts[1].name + parts[2].name, "TerrainWaterTrack");
    EXPECT_GT(parts[1].colour.b, parts[1].colour.r + 50);
    EXPECT_NEAR(volume_of(parts[1].solid), std::numbers::pi * 20 * 20 * 0.8, 8);
    EXPECT_NEAR(volume_of(parts[2].solid), (60 + (std::numbers::pi / 4)) * 0.8, 0.1);
    EXPECT_NEAR(volume / volume_of(whole), 1, 1e-4);
}

TEST_F(Printing, ASlicerTakesANamedRound3mf) {
    save("a.3mf", {"--cut", "circle", "--size", "30", "--title", "Hi", "--water", "620", "--max-error", "5"});
    // Its command line cannot take the parts as one object, as its window offers to, so it joins them first.
    const Words slicer{"prusa-slicer", "--datadir", folder / "", "--dont-arrange", "--output"};
    const Outcome joined = run(
        slicer + Words{folder / "a.stl", "--export-stl", "--no-ensure-on-bed", "--merge", folder / "a.3mf"});
    ASSERT_EQ(joined.status, 0) << joined.err;
    const auto sum_of_heights = [](const Solid& solid) {
        return std::accumulate(solid.corners.begin(), solid.corners.end(), 0.0,
                               [&](double sum, auto corner) { return sum + solid.vertices[corner].z; });
    };
    const std::vector<ThreeMfPart> parts = read_3mf(folder / "a.3mf");
    ASSERT_EQ(parts.size(), 2);
    EXPECT_NEAR(sum_of_heights(read_stl(folder / "a.stl")),
                sum_of_heights(parts[0].solid) + sum_of_heights(parts[1].solid), 0.1);

    const Outcome sliced =
        run(slicer + Words{folder / "a.gcode", "--export-gcode", "--layer-height", "0.3", folder / "a.stl"});
    ASSERT_EQ(sliced.status, 0) << sliced.err;
    const std::string code = read_file(folder / "a.gcode");
    const double top = box_of(parts.front().solid).high.z;
    EXPECT_NEAR(std::stod(code.substr(code.rfind(";Z:") + 3, 10)), top, 0.6);
}

TEST_F(Printing, TilesThatCannotAllBeWrittenLeaveNone) {
    std::filesystem::create_directory(folder / "t_x1_y1.stl");
    const Words before = folder.names();
    EXPECT_THAT(relievo({"export", dem, "--tiles", "2x2", "-o", folder / "t.stl"}).err,
                HasSubstr("it is a folder"));
    EXPECT_EQ(run({"prlimit", "--fsize=4096", RELIEVO_PROGRAM, "export", dem, "--tiles", "2x1", "-o",
                   folder / "t.3mf"})
                  .status,
              1);
    EXPECT_EQ(folder.names(), before);
}

} // namespace relievo::test
