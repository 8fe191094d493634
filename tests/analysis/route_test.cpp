// Lengths, bearings and areas, and how results are typed in and copied out.
#include "analysis/probe.hpp"
#include "analysis/route.hpp"
#include "support/answers.hpp"
#include "support/surveyed.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace relievo::test {

TEST(Routes, FollowTheGeodesic) {
    const GroundMetric world =
        metric_over(hills({360, 180}), {.transform = {{-180, 1, 0, 90, 0, -1}}, .crs = "EPSG:4326"});
    const Route europe = route_along(world, {{1, 41}, {29, 69}});
    EXPECT_NEAR(europe.waypoints.back().distance, 3'525'000, 500);

    // An eighth of WGS 84: a quarter of the equator, and two quarter meridians.
    const Route eighth = route_along(world, {{90, 0}, {0, 0}, {0, 90}});
    EXPECT_NEAR(eighth.legs.at(0).length, 6378137 * std::numbers::pi / 2, 0.01);
    EXPECT_NEAR(eighth.legs.at(0).bearing, 270, 1e-9);
    EXPECT_NEAR(eighth.legs.at(1).length, 10'001'965.729, 0.01);
    EXPECT_NEAR(eighth.area.value(), 510'065'621.724e6 / 8, 1e4);

    // The way between two points of one parallel bends to the pole: tan 60 / cos 45 is tan 67.8.
    double northmost = 0;
    for (const Route::Waypoint& point : route_along(world, {{0, 60}, {90, 60}}).waypoints) {
        northmost = std::max(northmost, world.dem().georeference.to_map(point.cell).y);
    }
    EXPECT_NEAR(northmost, 67.8, 0.05);
}

TEST(Routes, AreStraightOnAFlatMapAndJumpBetweenParts) {
    const GroundMetric flat = metric_over(hills({60, 60}));
    const Route triangle = route_along(flat, {{0, -400}, {300, 0}, {300, -400}});
    EXPECT_NEAR(triangle.legs.at(0).length, 500, 1e-9);
    EXPECT_NEAR(triangle.legs.at(0).bearing, 36.8699, 1e-4);
    EXPECT_NEAR(triangle.legs.at(1).bearing, 180, 1e-9);
    EXPECT_NEAR(triangle.area.value(), 60'000, 1e-6);

    EXPECT_FALSE(route_along(flat, {{0, 0}, {300, 0}, {0, -300}, {300, -300}}).area) << "it crosses itself";
    EXPECT_NEAR(route_along(flat, {{0, 0}, {300, 0}, {300, -300}, {0, -300}, {0, 0}}).area.value(), 90'000,
                1e-6);

    const Route broken = route_along(flat, {{0, 0}, {100, 0}, kPathBreak, {300, -300}, {300, -350}});
    EXPECT_NEAR(broken.waypoints.back().distance, 150, 1e-9);
    EXPECT_EQ(broken.parts().size(), 2);
    EXPECT_FALSE(broken.area);
}

TEST(Routes, ATracksPartsAreNotJoined) {
    const Folder folder;
    const std::string track = write_file(folder / "a.geojson", R"({"type": "MultiLineString",
        "coordinates": [[[0, 0], [100, 0]], [[300, -300], [300, -350]]]})");
    const std::string csv =
        printed({"profile", write_raster(folder / "a.tif", hills({60, 60}), tens()), "--track", track});
    EXPECT_NEAR(std::stod(csv.substr(csv.rfind('\n', csv.size() - 2))), 150, 1e-6);
}

TEST(Typing, TakesGroupedThousandsAThirdValueAndAZone) {
    const Probe probe(metric_over(hills({100, 100}), utm(30)).dem().georeference);
    for (const char* typed : {"501,200 4,998,500", "501,200, 4,998,500", "501 200 4 998 500",
                              "501.200,0; 4.998.500,0", "501'200 4'998'500", "501200, 4998500, 731.5",
                              "32T 501200 4998500", "32N 501200mE 4998500mN", "UTM 32 N 501200 4998500"}) {
        EXPECT_LT(glm::distance(probe.find(typed), glm::dvec2(501'200, 4'998'500)), 1e-3) << typed;
    }
    const std::string next_zone =
        run({"sh", "-c",
             "echo 501200 4998500 | gdaltransform -s_srs EPSG:32632 -t_srs EPSG:32631 -output_xy"})
            .out;
    EXPECT_LT(glm::distance(probe.find("31T " + next_zone), glm::dvec2(501'200, 4'998'500)), 0.01);
}

TEST(Copying, GivesNumbersTheirOwnColumnAndNoTextBecomesAFormula) {
    EXPECT_EQ(as_spreadsheet({{"Net", "-12.345 m³"}, {"=A1", "@x\ty"}}), "Net\t-12.345\tm³\n'=A1\t'@x y\t\n");
}

TEST(Observers, SeveralCountHowManySeeEachCell) {
    const Folder folder;
    const std::string dem = write_raster(folder / "a.tif", hills({80, 60}), tens());
    const auto seen = [&](const Words& observers) {
        printed(
            Words{"viewshed", dem, "--observer-height", "200", "--radius", "350", "-o", folder / "v.tif"} +
            observers);
        return dem_of({folder / "v.tif"});
    };
    const auto count = [](const Dem& map, glm::dvec2 at) {
        return map.georeference.footprint().contains(map.georeference.cell_of(MapPoint(at))) &&
                       height_at(map, at) > 0
                   ? 1
                   : 0;
    };
    const auto first = seen({"--at", "200,-200"});
    const auto second = seen({"--at", "550,-400"});
    const auto both = seen({"--at", "200,-200", "--at", "550,-400"});
    std::array<int, 3> cells{};
    for (const CellRect& cell : blocks_of(full_rect({80, 60}), {1, 1})) {
        const glm::dvec2 at = glm::dvec2(cell.begin) * glm::dvec2(10, -10);
        const int expected = count(*first, at) + count(*second, at);
        ASSERT_EQ(std::fmax(height_at(*both, at), 0), expected);
        ++cells.at(expected);
    }
    EXPECT_THAT(cells, testing::Each(testing::Gt(20)));
}

} // namespace relievo::test
