// Light and colour against closed forms and gdaldem. A top view of 241 x 161 cells has a pixel between each
// four of them.
#include "layers/ramps.hpp"
#include "support/pictures.hpp"
#include "support/property.hpp"
#include "terrain/light/horizon.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>
#include <tuple>

namespace relievo::test {
namespace {

constexpr glm::ivec2 kPixelCells(241, 161);

/// Where a line of pixels first crosses half-way from its first green to its last.
double crossing(const Image& image, glm::ivec2 from, glm::ivec2 step, int length) {
    const double middle = (image[from].g + image[from + step * length].g) / 2.0;
    for (int i = 0; i < length; ++i) {
        const double here = image[from + step * i].g - middle;
        const double next = image[from + step * (i + 1)].g - middle;
        if (here * next <= 0 && here != next) {
            return i + (here / (here - next));
        }
    }
    return -1;
}

/// What gdaldem makes of a DEM, as bytes of `scale` to the unit.
Image gdaldem(const Folder& folder, const Words& arguments, double scale) {
    EXPECT_EQ(run(Words{"gdaldem"} + arguments + Words{folder / "truth.tif", "-compute_edges"}).status, 0);
    EXPECT_EQ(run({"gdal_translate",
                   "-ot",
                   "Byte",
                   "-a_nodata",
                   "none",
                   "-scale",
                   "0",
                   "1",
                   "0",
                   std::to_string(scale),
                   "-srcwin",
                   "0.5",
                   "0.5",
                   "240",
                   "160",
                   "-r",
                   "bilinear",
                   "-b",
                   "1",
                   "-b",
                   "1",
                   "-b",
                   "1",
                   folder / "truth.tif",
                   folder / "truth.png"})
                  .status,
              0);
    return read_image(folder / "truth.png");
}

Grid<float> rolling_hills() {
    return heights_from(kPixelCells, [](int x, int y) {
        return 90 * std::sin(x / 14.0) * std::cos((y / 19.0) + (x / 40.0));
    });
}

/// It faces east at column 40.
Grid<float> cliff_of(double metres) {
    return heights_from(kPixelCells, [=](int x, int) { return x <= 40 ? metres : 0; });
}

Words cliff_from_above(const std::string& dem) {
    return {dem, "--camera", "top", "--surface", "clay", "--occlusion", "0"};
}

} // namespace

TEST(Horizons, MatchAWalkAlongEachRay) {
    for_all(30, [] {
        const double wave = any_real(5, 15);
        const auto ground = [=](double x, double y) {
            return 6 * std::sin(x / wave) * std::sin((y / 9) + 1);
        };
        const auto pyramid = pyramid_of(heights_from({120, 90}, ground));
        const glm::dvec2 cell(any_real(0.7, 1.5), any_real(0.7, 1.5));
        const glm::dvec2 way = horizontal(direction(any_real(0, 360), 0));
        const CellRect window{{40, 30}, {70, 55}};
        const Grid<float> rises = Horizons(*pyramid, 0, window, cell, 128, way).towards(way);
        for (const CellRect& each : blocks_of(window, {7, 7})) {
            const glm::dvec2 from(each.begin);
            double steepest = 0;
            for (int step = 4; Bounds{{0, 0}, {119, 89}}.contains(from + way / cell * (step / 4.0)); ++step) {
                const glm::dvec2 at = from + way / cell * (step / 4.0);
                steepest = std::max(steepest, (ground(at.x, at.y) - ground(from.x, from.y)) / (step / 4.0));
            }
            RC_ASSERT(std::abs(rises[each.begin - window.begin] - steepest) < 0.05);
        }
    });
}

TEST_F(Picture, AShadowIsAsLongAsTheSunsAltitudeSays) {
    const Words cliff = cliff_from_above(measured(cliff_of(200))) + Words{"--shadow-softness", "0.5"};
    for (const auto& [azimuth, altitude, times] :
         {std::tuple(270, 45, 1), {270, 8, 1}, {270, 70, 3}, {300, 20, 1}, {225, 30, 2}}) {
        const Image seen = render(cliff + Words{"--sun", fmt::format("{},{}", azimuth, altitude),
                                                "--exaggeration", std::to_string(times)});
        const double cells = 20 * times / std::tan(glm::radians<double>(altitude)) * -direction(azimuth, 0).x;
        EXPECT_NEAR(45.5 + crossing(seen, {45, 80}, {1, 0}, 190), 40 + cells, 1)
            << azimuth << "," << altitude;
    }
    const Image unshaded = render(cliff + Words{"--sun", "270,20", "--shadows", "off"});
    EXPECT_EQ(unshaded(50, 80), unshaded(230, 80));
}

TEST_F(Picture, AWiderSunGivesASofterEdge) {
    const Words cliff =
        cliff_from_above(measured(cliff_of(400))) + Words{"--sun", "270,30", "--shadow-softness"};
    for (const double width : {4.0, 10.0}) {
        const Image seen = render(cliff + Words{std::to_string(width)});
        const auto partly_lit = std::ranges::count_if(seen.row(80).subspan(45), [&](Rgba pixel) {
            return pixel.g > seen(45, 80).g && pixel.g < seen(239, 80).g;
        });
        const auto reach = [](double altitude) { return 40 / std::tan(glm::radians(altitude)); };
        EXPECT_NEAR(partly_lit / (reach(30 - (width / 2)) - reach(30 + (width / 2))), 0.9, 0.15) << width;
    }
}

TEST_F(Picture, GroundThatFacesTheSunNeverShadesItself) {
    const Words plane{measured(heights_from({901, 601}, [](int x, int y) { return (0.3 * x) + (0.1 * y); })),
                      "--surface",
                      "clay",
                      "--occlusion",
                      "0",
                      "--camera",
                      "-30,6,20,40,-30",
                      "--sun"};
    for (const char* sun : {"280,1", "315,10", "100,6", "17,89"}) {
        EXPECT_LT(mean_difference(render(plane + Words{sun}), render(plane + Words{sun, "--shadows", "off"})),
                  0.05)
            << sun;
    }
}

TEST_F(Picture, AFarPeakCastsASharpShadowOnAStreamedDem) {
    // A wall of 500 m, 20 km west of a view that is 300 m wide.
    const std::string dem =
        measured(heights_from({2401, 2001}, [](int x, int) { return x <= 192 ? 500 : 0; }));
    const double tip = ((2192 / 2400.0) - 0.5) * 100;
    const Image seen =
        render({dem, "--memory", "64", "--surface", "clay", "--occlusion", "0", "--shadow-softness", "0",
                "--sun", fmt::format("270,{}", glm::degrees(std::atan(500 / 20000.0))), "--camera",
                fmt::format("{},50,0,0,-90,{}", tip, 160 / 24.0)});
    const double edge = crossing(seen, {0, 80}, {1, 0}, 239);
    EXPECT_NEAR(edge, 120, 0.02 * 2000) << "far ground is read coarsely";
    EXPECT_EQ(seen(static_cast<int>(edge) - 3, 80), seen(0, 80));
    EXPECT_EQ(seen(static_cast<int>(edge) + 4, 80), seen(239, 80));
}

TEST_F(Picture, SkyViewAtTheFloorOfAValleyIsWhatItsWallsLeave) {
    // Walls at an angle a leave a wedge of sky of 1 - 2a / pi. The middle row of pixels lies on the floor.
    for (const double degrees : {15.0, 30.0, 50.0}) {
        const auto valley = [=](int, int y) {
            return 10 * std::abs(y - 80) * std::tan(glm::radians(degrees));
        };
        const Image seen = render({measured(heights_from(kPixelCells, valley)), "--camera", "0,200,0,0,-90,2",
                                   "--resolution", "41x41", "--surface", "sky-view", "--ramp-range", "0,100",
                                   "--exaggeration", "2"});
        EXPECT_NEAR(seen(20, 20).g / 255.0, 1 - (degrees / 90), 0.015) << degrees;
    }
}

TEST_F(Picture, OcclusionDarkensAPitButNotAPlain) {
    const auto pit = [](int x, int y) { return std::hypot(x - 60, y - 80) < 12 ? 0 : 150; };
    const Words scene{
        measured(heights_from(kPixelCells, pit)), "--camera", "top", "--surface", "clay", "--sun", "0,90"};
    const Image open = render(scene + Words{"--occlusion", "0"});
    const Image occluded = render(scene);
    EXPECT_LT(occluded(60, 80).g, open(60, 80).g - 30);
    EXPECT_EQ(occluded(200, 80), open(200, 80));
}

TEST_F(Picture, SlopeIsTheTrueSlopeAtAnyExaggeration) {
    const Words grey{"--camera", "top",          "--surface", "slope",          "--ramp",
                     "grey",     "--ramp-range", "0,51",      "--exaggeration", "4"};
    const Image plane = render(
        Words{measured(heights_from(kPixelCells, [](int x, int y) { return (3 * x) + (4 * y); }))} + grey);
    EXPECT_NEAR(plane(100, 100).g / 5.0, glm::degrees(std::atan(0.5)), 0.3);

    const std::string hills = measured(rolling_hills());
    EXPECT_LT(mean_difference(render(Words{hills} + grey), gdaldem(folder, {"slope", hills}, 5)) / 5, 0.3);
}

TEST_F(Picture, AspectIsTheWayAConesFlankFaces) {
    const auto cone = [](int x, int y) { return -5 * std::hypot(x - 120, y - 80); };
    const Image seen =
        render({measured(heights_from(kPixelCells, cone)), "--camera", "top", "--surface", "aspect"});
    for (int bearing = 5; bearing < 360; bearing += 25) {
        const glm::ivec2 pixel(glm::dvec2(120, 80) + 60.0 * horizontal(direction(bearing, 0)));
        const double faces = std::fmod(glm::degrees(std::atan2(pixel.x - 119.5, 79.5 - pixel.y)) + 360, 360);
        EXPECT_LT(glm::distance(glm::vec4(seen[pixel]), glm::vec4(compass_table().at(faces / 360))), 4)
            << bearing;
    }
}

TEST_F(Picture, HillshadeAgreesWithGdaldem) {
    const std::string hills = measured(rolling_hills());
    EXPECT_LT(mean_difference(render({hills, "--camera", "top", "--surface", "hillshade"}),
                              gdaldem(folder, {"hillshade", "-multidirectional", hills}, 1)),
              2);
}

TEST_F(Picture, ContoursLieOnTheirHeightsAndEveryFifthIsHeavier) {
    // From 1,003 m in the west, rising 2.5 m a cell, so that the 50 m lines lie at column 18.8 and every 20
    // on.
    const Image seen =
        render({measured(heights_from(kPixelCells, [](int x, int) { return 1003 + (2.5 * x); })), "--camera",
                "top", "--surface", "clay", "--occlusion", "0", "--contours", "50"});
    const int paper = seen(8, 80).g;
    std::vector<double> inks;
    for (int line = 0; line < 11; ++line) {
        double ink = 0;
        double moment = 0;
        for (int x = 9 + (20 * line); x < 29 + (20 * line); ++x) {
            ink += paper - seen(x, 80).g;
            moment += (paper - seen(x, 80).g) * (x + 0.5);
        }
        EXPECT_NEAR(moment / ink, 18.8 + (20 * line), 0.15) << line;
        inks.push_back(ink);
    }
    EXPECT_GT(inks[4], 2 * inks[3]) << "1,250 m";
    EXPECT_NEAR(inks[9], inks[4], 2);
    EXPECT_NEAR(inks[5], inks[3], 2);
}

TEST_F(Picture, TheTintIgnoresASpikeAndTheSeaRampTurnsAtZero) {
    const auto slope = [](int x, int y) { return x == 7 && y == 7 ? 9000 : x - 60; };
    const Words scene{measured(heights_from(kPixelCells, slope)), "--camera", "top", "--shadows", "off"};
    const Image grey = render(scene + Words{"--ramp", "grey"});
    EXPECT_NEAR(grey(120, 100).g, 128, 10);
    const Image coast = render(scene);
    EXPECT_GT(coast(58, 100).b, coast(58, 100).g);
    EXPECT_GT(coast(61, 100).g, coast(61, 100).b + 20);
}

TEST_F(Picture, WaterFillsABowlToItsLevelAndDarkensWithDepth) {
    const auto bowl = [](int x, int y) { return 2 * std::hypot(x - 120, y - 80); };
    const Image seen = render({measured(heights_from(kPixelCells, bowl)), "--camera", "top", "--surface",
                               "clay", "--water", "100"});
    const auto wet = std::ranges::count_if(seen.cells(), [](Rgba pixel) { return pixel.b > pixel.r + 20; });
    EXPECT_NEAR(std::sqrt(wet / std::numbers::pi), 50, 0.5);
    EXPECT_LT(seen(120, 80).g, seen(160, 80).g - 30);
}

TEST_F(Picture, TheBaseIsAWallOfItsThicknessWithAShadowBesideIt) {
    // From due south, 4 pixels to a scene unit.
    const Words flat{heightmap(Grid<float>({9, 9}, 0.0F)), "--base", "on", "--base-thickness", "10"};
    const Image side = render(flat + Words{"--camera", "0,0,200,0,0,40"});
    for (int y = 0; y < 160; ++y) {
        EXPECT_EQ(side(120, y) != kLoud, y >= 80 && y < 120) << y;
    }
    const Image above = render(flat + Words{"--camera", "0,200,1,0,-89,160", "--sun", "270,30"});
    EXPECT_LT(above(176, 80).r, 200);
    EXPECT_GT(above(55, 80).r, 240);
}

TEST_F(Picture, HazeFadesTheDistanceAndTheSkyIsBrightestTowardsTheSun) {
    const Words plain{heightmap(Grid<float>({9, 9}, 0.0F)),
                      "--texture",
                      texture(Image({4, 4}, Rgba(0, 0, 0, 255))),
                      "--background",
                      "sky",
                      "--camera",
                      "0,3,50,0,0",
                      "--haze"};
    const Image clear = render(plain + Words{"0", "--sun", "30,15"});
    const Image hazy = render(plain + Words{"0.6", "--sun", "30,15"});
    EXPECT_GT(hazy(120, 88).b - clear(120, 88).b, 2 * (hazy(120, 159).b - clear(120, 159).b));
    EXPECT_GT(clear(230, 30).r, clear(10, 30).r + 30);
}

} // namespace relievo::test
