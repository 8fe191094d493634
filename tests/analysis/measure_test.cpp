// The probe, the profile and the flood, against closed forms and GDAL's tools.
#include "analysis/flood.hpp"
#include "analysis/probe.hpp"
#include "analysis/profile.hpp"
#include "core/strings.hpp"
#include "support/property.hpp"
#include "support/surveyed.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <numbers>
#include <tuple>

namespace relievo::test {
namespace {

/// 600 m high in its middle, at 600,-500, and falling 3 in 4.
Grid<float> steep_cone() {
    return heights_from({121, 101}, [](int x, int y) { return 600 - (7.5 * std::hypot(x - 60, y - 50)); });
}

} // namespace

TEST(Probing, APlaneHasOneSlopeAndAspectUpToItsEdgesAndVoidsAtAnyExaggeration) {
    const auto plane = [](int x, int y) { return x == 5 && y == 5 ? kVoid : (3 * x) - (4 * y); };
    const GroundMetric metric = metric_over(heights_from({12, 9}, plane), tens(),
                                            {.vertical = {VerticalScale::Form::Exaggeration, 7}});
    const Probe probe(metric.dem().georeference);
    for (const glm::dvec2 cell : {glm::dvec2(8, 3), {0, 0}, {11, 8}, {5, 4}, {4.4, 4.4}}) {
        const ProbeResult reading = probe.read(metric, CellPoint(cell));
        EXPECT_NEAR(reading.slope, glm::degrees(std::atan(0.5)), 1e-9);
        EXPECT_NEAR(reading.aspect.value(), 180 + glm::degrees(std::atan(0.75)), 1e-9);
    }
    EXPECT_TRUE(std::isnan(probe.read(metric, {5, 5}).elevation));
}

TEST(Probing, InfoAgreesWithGdaldemAndGdaltransform) {
    const Folder folder;
    Grid<float> heights = rough_heights({60, 50}, 3);
    std::ranges::for_each(heights.cells(), [](float& height) { height *= 400; });
    const std::string dem = write_raster(folder / "a.tif", heights, utm(30));
    for (const char* measure : {"slope", "aspect"}) {
        ASSERT_EQ(run({"gdaldem", measure, dem, folder / measure}).status, 0);
        for (const auto& [x, y] : {std::pair("500615", "4999115"), {"501325", "4999705"}}) {
            const auto at = nlohmann::json::parse(
                relievo({"info", dem, "--json", "--at", fmt::format("{},{}", x, y)}).out)["at"];
            EXPECT_NEAR(
                at[measure].get<double>(),
                std::stod(run({"gdallocationinfo", "-valonly", "-geoloc", folder / measure, x, y}).out),
                0.02);
            EXPECT_EQ(run({"gdallocationinfo", "-valonly", "-wgs84", dem, at["longitude"].dump(),
                           at["latitude"].dump()})
                          .out,
                      run({"gdallocationinfo", "-valonly", "-geoloc", dem, x, y}).out);
        }
    }
}

TEST(Probing, FindsCoordinatesAsPeopleTypeThem) {
    const Format rainier{.transform = {{-122, 0.01, 0, 47, 0, -0.01}}, .crs = "EPSG:4326"};
    const Probe probe(metric_over(rough_heights({100, 100}, 1), rainier).dem().georeference);
    for (const char* typed : {"46.85, -121.76", "-121.76,46.85", " 46.85\t−121.76 ", "46,85; -121,76",
                              "46,85 -121,76", "46.85N 121.76W", "W 121.76 N 46.85", "46°51′00″N 121°45′36″W",
                              "46 51 0 n, 121 45 36 w", "N 46° 51.0' W 121° 45.6'", "46 51 -121 45.6",
                              "lat: 46.85, lon: -121.76", "(46.85, 238.24)", "X -121.76, Y 46.85"}) {
        EXPECT_LT(glm::distance(probe.find(typed), glm::dvec2(-121.76, 46.85)), 1e-9) << typed;
    }
    for (const char* typed :
         {"", "46.85", "Rainier", "46.85 N 121.76 N", "46 75 N 121 W", "1, 2", "1.2.3 4"}) {
        EXPECT_THROW(std::ignore = probe.find(typed), Error) << typed;
    }

    const Probe projected(metric_over(rough_heights({100, 100}, 1), utm(30)).dem().georeference);
    for (const char* typed : {"500100 4999000", "500100 E, 4999000 N", "y=4999000 x=500100"}) {
        EXPECT_LT(glm::distance(projected.find(typed), glm::dvec2(500100, 4999000)), 1e-6) << typed;
    }
    EXPECT_NEAR(projected.find("45.15 N, 9 E").x, 500000, 1e-3) << "the zone's meridian";

    const Format square{.transform = {{10, 0.01, 0, 11, 0, -0.01}}, .crs = "EPSG:4326"};
    EXPECT_THAT(
        [&] {
            return Probe(metric_over(rough_heights({100, 100}, 1), square).dem().georeference)
                .find("10.2, 10.7");
        },
        testing::ThrowsMessage<Error>(testing::HasSubstr("two places")));
}

TEST(Profiles, APathOverAConeHasItsClosedFormTotals) {
    const Profile profile = profile_along(metric_over(steep_cone()), {{200, -500}, {600, -500}, {600, -700}});
    EXPECT_EQ(profile.samples.size(), 61);
    EXPECT_NEAR(profile.map_distance(), 600, 1e-9);
    EXPECT_NEAR(profile.surface_distance, 750, 1e-3);
    EXPECT_NEAR(profile.ascent, 300, 1e-3);
    EXPECT_NEAR(profile.descent, 150, 1e-3);
    EXPECT_NEAR(profile.steepest, 0.75, 1e-6);
}

TEST(Profiles, AnyLineOnAPlaneIsExactAndSampledEveryCell) {
    const GroundMetric metric =
        metric_over(heights_from({300, 200}, [](int x, int y) { return (2 * x) + y; }));
    for_all(50, [&] {
        const MapPoints ends{{any_real(0, 2990), -any_real(0, 1990)},
                             {any_real(0, 2990), -any_real(0, 1990)}};
        const Profile profile = profile_along(metric, ends);
        const double run = distance(ends[0], ends[1]);
        const double rise = glm::dot(ends[1] - ends[0], glm::dvec2(0.2, -0.1));
        RC_ASSERT(profile.samples.size() >= (run / 10) + 1);
        RC_ASSERT(std::abs(profile.surface_distance - std::hypot(run, rise)) < 1e-6);
        RC_ASSERT(std::abs(profile.ascent - profile.descent - rise) < 1e-6);
    });
}

TEST(Profiles, VoidsAndTheWorldBeyondTheDemAreGaps) {
    const GroundMetric metric =
        metric_over(heights_from({50, 5}, [](int x, int) { return x >= 20 && x < 30 ? kVoid : 5 * x; }));
    const Profile profile = profile_along(metric, {{0, -20}, {490, -20}, {1e6, -20}});
    EXPECT_NEAR(profile.ascent, 5 * (49 - 11), 1e-6);
    EXPECT_NEAR(profile.gaps, 110 + 1e6 - 495, 1e-3);
    EXPECT_LT(profile.samples.size(), 55);
    EXPECT_THAT(to_csv(profile, metric, Units::Feet),
                testing::HasSubstr("\n190,95,190,-20,623.35958,311.67979\n200,,200,-20,656.167979,\n"));
}

TEST(Profiles, ADegreeOfLongitudeShrinksWithLatitude) {
    const GroundMetric metric = metric_over(Grid<float>({61, 81}, 5.0F),
                                            {.transform = {{-0.5, 1, 0, 80.5, 0, -1}}, .crs = "EPSG:4326"});
    EXPECT_NEAR(profile_along(metric, {{10, 0}, {11, 0}}).map_distance(), 111'319, 30);
    EXPECT_NEAR(profile_along(metric, {{10, 60}, {11, 60}}).map_distance(), 55'800, 30);
    EXPECT_NEAR(profile_along(metric, {{10, 0}, {10, 45}}).map_distance(), 4'984'944, 100);
}

TEST(Profiles, TheCommandPrintsAHeightmapInSceneUnitsAndSaysSo) {
    const Folder folder;
    const std::string dem =
        write_heightmap(folder / "a.png", heights_from({6, 3}, [](int x, int) { return x / 5.0; }));
    const Outcome outcome = relievo({"profile", dem, "--from", "0,1", "--to", "5,1", "--height", "50"});
    EXPECT_THAT(outcome.out,
                testing::StartsWith("distance_m,elevation_m,x,y,note\n0,0,0,1,scene units\n20,10"));
    EXPECT_THAT(outcome.out, testing::EndsWith("\n100,50,5,1,scene units\n"));
    EXPECT_THAT(outcome.err, testing::HasSubstr("scene units"));
    EXPECT_EQ(relievo({"profile", dem, "--from", "0,1", "--to", "9,1"}).status, 1);
    EXPECT_EQ(relievo({"profile", dem, "--from", "0,1"}).status, 2);
}

TEST(Floods, ABowlHoldsItsClosedFormVolumeEvenFromCoarserCells) {
    // z = r^2 / 10,000 holds pi r^2 z / 2.
    const GroundMetric metric = metric_over(heights_from(
        {401, 401}, [](int x, int y) { return std::pow(std::hypot(x - 200, y - 200), 2) / 100; }));
    for (const std::size_t most : {kEveryCell, std::size_t{20'000}}) {
        const Flood water = flood(metric, 225, {}, most);
        EXPECT_NEAR(water.area / (std::numbers::pi * 1500 * 1500), 1, 0.005);
        EXPECT_NEAR(water.volume / (std::numbers::pi * 1500 * 1500 * 225 / 2), 1, 0.002);
        EXPECT_NEAR(water.deepest, 225, 0.1);
        EXPECT_EQ(coarseness_of(water.wet), most == kEveryCell ? "" : "From cells averaged 4 × 4");
    }
}

TEST(Floods, WaterFromAPointSpreadsAsANaiveFillDoes) {
    for_all(15, [] {
        const Grid<float> heights = with_voids(rough_heights({70, 50}, any_int(0, 999)), any_int(0, 999));
        const float level = any_real(0.3, 0.7);
        const glm::ivec2 seed(any_int(0, 69), any_int(0, 49));
        Grid<std::uint8_t> wet(heights.size(), 0);
        const std::function<void(glm::ivec2)> spread = [&](glm::ivec2 at) {
            if (heights[at] <= level && std::exchange(wet[at], 255) == 0) {
                for (const CellRect& next :
                     blocks_of(CellRect{at - 1, at + 2}.clipped(full_rect(wet.size())), {1, 1})) {
                    spread(next.begin);
                }
            }
        };
        spread(seed);
        RC_ASSERT(
            flood(metric_over(heights), level, MapPoint(10 * seed.x, -10 * seed.y), kEveryCell).wet.marks ==
            wet);
    });
}

TEST(Floods, InfoTellsOneBasinFromBoth) {
    const Folder folder;
    const auto pits = [](int x, int y) { return x % 10 >= 3 && x % 10 < 7 && y >= 2 && y < 7 ? 10 : 50; };
    const Words arguments{"info", write_raster(folder / "a.tif", heights_from({20, 10}, pits), tens()),
                          "--json", "--water", "13"};
    EXPECT_EQ(nlohmann::json::parse(relievo(arguments).out)["flood"]["volume"], 12'000);
    EXPECT_EQ(
        nlohmann::json::parse(relievo(arguments + Words{"--flood-from", "140,-40"}).out)["flood"]["area"],
        2000);
}

} // namespace relievo::test
