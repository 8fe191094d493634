// Point clouds of a known ground, with a wood, a pond and noise.
#include "support/answers.hpp"
#include "support/las.hpp"

#include <random>

#ifdef RELIEVO_LASZIP
#include <laszip/laszip_api.h>
#endif

namespace relievo::test {
namespace {

/// x and y count from here.
constexpr glm::dvec2 kSurveyCorner(500'000, 5'000'000);

double surveyed_ground(glm::dvec2 at) {
    return 300 + (0.1 * at.x) + (3 * std::sin(at.y / 15));
}

/// 100 units square, with 4 pulses in each. West of 40 is a wood 20 high, where a quarter of them reach the
/// ground. A pond at 20,50 returns nothing.
LasFile survey() {
    LasFile file{.geokeys = {1024, 1, 3072, 32632}};
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the same points every run.
    std::uniform_real_distribution<double> along(0, 99.99);
    for (int i = 0; i < 40'000; ++i) {
        const glm::dvec2 at{along(random), along(random)};
        const bool wooded = at.x < 40;
        if (std::hypot(at.x - 20, at.y - 50) < 10) {
            continue;
        }
        if (wooded) {
            file.points.push_back({{kSurveyCorner + at, surveyed_ground(at) + 20}, 5, {0, 25'700, 0}});
        }
        if (!wooded || i % 4 == 0) {
            file.points.push_back({{kSurveyCorner + at, surveyed_ground(at)}, 2, {51'400, 25'700, 0}});
        }
    }
    file.points.push_back({{kSurveyCorner + 70.0, 2000}, 18});
    file.points.push_back({{kSurveyCorner + 80.0, -500}, 7});
    return file;
}

class Lidar : public testing::Test {
protected:
    std::string saved(const LasFile& file, const std::string& name = "cloud.las") {
        return write_file(folder / name, file.bytes());
    }

    /// How far the DEM lies above the true ground.
    static double above_ground(const Dem& dem, glm::dvec2 at) {
        return height_at(dem, kSurveyCorner + at) - surveyed_ground(at);
    }

    Folder folder;
    LasFile cloud = survey();
};

} // namespace

TEST_F(Lidar, TheGroundRunsUnderTheWoodAndTheSurfaceOverItAndNeitherHasTheNoise) {
    const auto ground = dem_of({saved(cloud)});
    const auto surface = dem_of({saved(cloud)}, {.returns = Returns::Surface});
    EXPECT_THAT(ground->georeference.crs, testing::HasSubstr("32632"));
    EXPECT_NEAR(ground->georeference.cell_m->x, std::sqrt(2 / 4.0), 0.15) << "two points a cell";
    for (const glm::dvec2 at : {glm::dvec2(10, 10), {30, 80}, {70, 70}, {80, 80}, {95, 20}}) {
        EXPECT_NEAR(above_ground(*ground, at), 0, 0.15);
        EXPECT_NEAR(above_ground(*surface, at), at.x < 40 ? 20 : 0, 0.2);
    }
    EXPECT_NEAR(above_ground(*surface, {20, 50}), 0, 0.5) << "the pond is not at the height of its trees";
    EXPECT_GT(surface->pyramid->stats().range.low, 296);
    EXPECT_LT(surface->pyramid->stats().range.high, 328);
}

TEST_F(Lidar, OneFileComparedWithItselfGivesTheCanopy) {
    printed({"compare", saved(cloud), saved(cloud), "-o", folder / "canopy.tif"});
    const auto canopy = dem_of({folder / "canopy.tif"});
    EXPECT_NEAR(height_at(*canopy, kSurveyCorner + 15.0), 20, 0.3);
    EXPECT_NEAR(height_at(*canopy, kSurveyCorner + 60.0), 0, 0.2);
}

TEST_F(Lidar, TheVersionStaleBoundsAndTilesMakeNoDifference) {
    const DemImport import{.grid_spacing = 2};
    const Grid<float> clean = cells_of(saved(cloud), import);
    LasFile newest{.points = cloud.points,
                   .newest = true,
                   .wkt = run({"gdalsrsinfo", "-o", "wkt1", "--single-line", "EPSG:32632"}).out};
    EXPECT_EQ(largest_difference(cells_of(saved(newest, "NEW.LAS"), import), clean), 0);
    EXPECT_THAT(dem_of({folder / "NEW.LAS"})->georeference.crs, testing::HasSubstr("32632"));
    newest.stale_margin = 30;
    EXPECT_EQ(largest_difference(cells_of(saved(newest), import), clean), 0);

    std::filesystem::create_directory(folder / "tiles");
    for (const bool west : {true, false}) {
        LasFile tile = cloud;
        std::erase_if(tile.points, [=](const LasPoint& point) { return (point.at.x < 500'021) == west; });
        saved(tile, west ? "tiles/a.las" : "tiles/b.las");
    }
    EXPECT_LT(largest_difference(cells_of(folder / "tiles", import), clean), 1e-3);
}

TEST_F(Lidar, NoGroundIsInventedOutsideTheSurvey) {
    std::erase_if(cloud.points,
                  [](const LasPoint& point) { return point.at.x > 500'050 && point.at.y > 5'000'050; });
    const auto corner_missing = dem_of({saved(cloud)});
    EXPECT_TRUE(std::isnan(above_ground(*corner_missing, {60, 60})));
    EXPECT_NEAR(above_ground(*corner_missing, {60, 45}), 0, 0.15);
}

TEST_F(Lidar, UnitsComeFromTheFile) {
    cloud.geokeys = {1024, 1, 3072, 2992}; // Oregon, in feet.
    EXPECT_NEAR(height_at(*dem_of({saved(cloud)}), kSurveyCorner + 70.0), 0.3048 * surveyed_ground({70, 70}),
                0.05);
    cloud.geokeys.insert(cloud.geokeys.end(), {4099, 9001});
    EXPECT_NEAR(above_ground(*dem_of({saved(cloud)}), {70, 70}), 0, 0.15) << "heights in metres";
}

TEST_F(Lidar, ItsColoursAreDraped) {
    const auto colour_at = [&](const char* point) {
        return reported({"info", saved(cloud), "--at", point})["at"]["layers"].at(0)["text"];
    };
    EXPECT_EQ(colour_at("500070,5000030"), "#c86400");
    EXPECT_EQ(colour_at("500012,5000012"), "#006400");
}

TEST_F(Lidar, SaysWhatIsWrong) {
    const std::string bytes = cloud.bytes();
    for (const std::size_t length : {std::size_t{100}, bytes.size() / 2}) {
        EXPECT_THAT(refusal(write_file(folder / "cut.las", bytes.substr(0, length))),
                    testing::HasSubstr("cut short"));
    }
    std::ranges::for_each(cloud.points,
                          [](LasPoint& point) { point.kind = point.kind == 2 ? 1 : point.kind; });
    EXPECT_THAT(refusal(saved(cloud), {.returns = Returns::Ground}),
                testing::HasSubstr("classified as ground"));
    const auto unclassified = dem_of({saved(cloud)});
    EXPECT_THAT(text_of(unclassified->notes), testing::HasSubstr("trees and buildings are included"));
    EXPECT_NEAR(above_ground(*unclassified, {10, 10}), 20, 0.2);
}

#ifdef RELIEVO_LASZIP
TEST_F(Lidar, LazGivesWhatLasDoes) {
    const std::string las = saved(cloud);
    const std::string laz = folder / "cloud.laz";
    laszip_POINTER reader = nullptr;
    laszip_POINTER writer = nullptr;
    laszip_BOOL compressed = 0;
    laszip_header* header = nullptr;
    laszip_point* point = nullptr;
    laszip_create(&reader);
    laszip_create(&writer);
    ASSERT_EQ(laszip_open_reader(reader, las.c_str(), &compressed), 0);
    laszip_get_header_pointer(reader, &header);
    laszip_get_point_pointer(reader, &point);
    laszip_set_header(writer, header);
    ASSERT_EQ(laszip_open_writer(writer, laz.c_str(), 1), 0);
    for (std::size_t i = 0; i < cloud.points.size(); ++i) {
        laszip_read_point(reader);
        laszip_set_point(writer, point);
        laszip_write_point(writer);
    }
    laszip_close_writer(writer);
    laszip_close_reader(reader);
    laszip_destroy(writer);
    laszip_destroy(reader);

    const std::string bytes = read_file(laz);
    EXPECT_LT(bytes.size(), cloud.bytes().size() / 2);
    EXPECT_EQ(largest_difference(cells_of(laz), cells_of(las)), 0);
    EXPECT_THAT(refusal(write_file(laz, bytes.substr(0, bytes.size() / 2))), testing::HasSubstr("cloud.laz"));
}
#else
TEST_F(Lidar, LazIsRefusedWithTheReasonWhereThereIsNoLaszip) {
    std::string bytes = cloud.bytes();
    bytes[104] = static_cast<char>(128 + 2);
    EXPECT_THAT(refusal(write_file(folder / "cloud.laz", bytes)), testing::HasSubstr("LASzip"));
}
#endif

} // namespace relievo::test
