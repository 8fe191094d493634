// Exported data, read back by GDAL and held against gdaldem and gdal_contour.
#include "support/answers.hpp"
#include "support/surveyed.hpp"

#include <glm/trigonometric.hpp>
#include <set>

namespace relievo::test {
namespace {

class Products : public testing::Test {
protected:
    std::string exported(const char* name, const Words& arguments) {
        printed(Words{"export", "-o", folder / name} + arguments);
        return folder / name;
    }

    /// gdaldem leaves out the outermost cells.
    static Grid<float> inner(const std::string& file) {
        const Grid<float> all = band_of(file);
        return all.crop(full_rect(all.size()).grown(-1));
    }

    Folder folder;
    const Grid<float> heights = scaled(rough_heights({300, 280}, 4), 700, 200);
    const std::string dem = write_raster(folder / "dem.tif", heights, utm(30));
};

} // namespace

TEST_F(Products, SlopeAspectAndHillshadeAreGdaldems) {
    // A cell is 0.04% longer on the ground than on this map, which gdaldem does not know.
    for (const auto& [product, tolerance] :
         {std::pair("slope", 0.015), {"aspect", 0.05}, {"hillshade", 1.0}}) {
        ASSERT_EQ(run({"gdaldem", product, dem, folder / "truth.tif"}).status, 0);
        const std::string ours = exported("ours.tif", {dem, "--product", product});
        EXPECT_LE(largest_difference(inner(ours), inner(folder / "truth.tif")), tolerance) << product;
        const auto described = [](const std::string& file) {
            const auto info = nlohmann::json::parse(run({"gdalinfo", "-json", file}).out);
            return std::pair(info["geoTransform"], info["wgs84Extent"]);
        };
        EXPECT_EQ(described(ours), described(dem));
    }
}

TEST_F(Products, AreRightInDegreesAtEveryLatitude) {
    // It rises by 100 m for each column to the east, from 70 north down to 50.
    const std::string ramp =
        write_raster(folder / "ramp.tif", heights_from({20, 200}, [](int x, int) { return 100 * x; }),
                     {.transform = {{10, 0.01, 0, 70.05, 0, -0.1}}, .crs = "EPSG:4326"});
    const Grid<float> slope = band_of(exported("slope.tif", {ramp, "--product", "slope"}));
    for (const int row : {0, 100, 199}) {
        const double latitude = glm::radians(70 - (0.1 * row));
        const double parallel =
            6378137 * std::cos(latitude) / std::sqrt(1 - (0.00669438 * std::pow(std::sin(latitude), 2)));
        EXPECT_NEAR(slope(10, row), glm::degrees(std::atan(100 / (parallel * glm::radians(0.01)))), 0.01);
    }
    EXPECT_NEAR(band_of(exported("aspect.tif", {ramp, "--product", "aspect"}))(10, 100), 270, 1e-3);
}

TEST_F(Products, SkyViewIsWholeOnAPeakAndLessInAFunnel) {
    const auto middle_of = [&](double slope) {
        const auto cone = [=](int x, int y) { return 1000 + (10 * slope * std::hypot(x - 50, y - 50)); };
        const std::string file = write_raster(folder / "cone.tif", heights_from({101, 101}, cone), tens());
        return band_of(exported("sky.tif", {file, "--product", "sky-view"}))(50, 50);
    };
    EXPECT_NEAR(middle_of(-1), 100, 0.1);
    EXPECT_NEAR(middle_of(1), 100 * (1 - std::sqrt(0.5)), 3) << "the sky above 45 degrees";
}

TEST_F(Products, ContoursAreGdalContoursInEachFormat) {
    ASSERT_EQ(run({"gdal_contour", "-a", "elev", "-i", "50", dem, folder / "truth.gpkg"}).status, 0);
    const auto lines_in = [](const std::string& file) {
        std::multiset<std::pair<double, long>> lines; // The level, and the sum of x and y in decimetres.
        for (const auto& line : features_in(file)) {
            const auto& points = line["geometry"]["coordinates"];
            double sum = 0;
            for (const auto& point : points) {
                sum += point[0].get<double>() + point[1].get<double>();
            }
            lines.emplace(points[0].size() > 2 ? points[0][2] : line["properties"]["elev"],
                          std::lround(10 * sum / points.size()));
        }
        return lines;
    };
    const auto truth = lines_in(folder / "truth.gpkg");
    EXPECT_GT(truth.size(), 20);
    for (const char* name : {"a.gpkg", "a.geojson", "A.DXF"}) {
        EXPECT_EQ(lines_in(exported(name, {dem, "--product", "contours", "--contours", "50"})), truth)
            << name;
    }
}

TEST_F(Products, HeightsAndContoursCanBeInFeet) {
    const std::string feet = exported("feet.tif", {dem, "--export-unit", "ft"});
    EXPECT_LT(largest_difference(band_of(feet), scaled(heights, 1 / 0.3048)), 1e-3);
    EXPECT_LT(largest_difference(cells_of(feet), heights), 1e-3) << "the file names its unit";
    const auto lines = features_in(
        exported("feet.gpkg", {dem, "--product", "contours", "--contours", "152.4", "--export-unit", "ft"}));
    ASSERT_FALSE(lines.empty());
    for (const auto& line : lines) {
        EXPECT_EQ(std::fmod(line["properties"]["elev"].get<double>(), 500), 0);
    }
}

TEST_F(Products, AFloodAndAViewshedHaveTheSameAreaAsRasterAndAsPolygons) {
    const auto polygons = [&](const Words& command) {
        printed(command + Words{"-o", folder / "a.tif"});
        printed(command + Words{"-o", folder / "a.gpkg"});
        return queried(folder / "a.gpkg", "select sum(st_area(geom)) from polygons") / 900;
    };
    const auto positive = [&] {
        return std::ranges::count_if(band_of(folder / "a.tif").cells(),
                                     [](float value) { return value > 0; });
    };
    const auto wet = std::ranges::count_if(heights.cells(), [](float height) { return height < 500; });
    EXPECT_GT(wet, 1000);
    EXPECT_NEAR(polygons({"flood", dem, "--water", "500"}), wet, 1e-3);
    EXPECT_EQ(positive(), wet);
    const double seen = polygons({"viewshed", dem, "--at", "504000,4996000", "--observer-height", "50"});
    EXPECT_GT(seen, 100);
    EXPECT_NEAR(seen, positive(), 1e-3);
}

TEST_F(Products, MarksKeepTheirNamesAndPlacesAsGpxAndGeoJson) {
    const Words marks{dem,
                      "--product",
                      "marks",
                      "--pin",
                      "500315,4999385,Hut <1>, \"old\"",
                      "--path",
                      "500100,4999000,501000,4998000"};
    for (const std::string name : {"marks.gpx", "marks.geojson"}) {
        const std::string file = exported(name.c_str(), marks);
        const auto pin =
            features_in(file, {"-t_srs", "EPSG:32632", name == "marks.gpx" ? "waypoints" : "marks"}).at(0);
        EXPECT_EQ(pin["properties"]["name"], "Hut <1>, \"old\"");
        const auto& at = pin["geometry"]["coordinates"];
        EXPECT_LT(std::hypot(at[0].get<double>() - 500315, at[1].get<double>() - 4999385), 0.01) << name;
        EXPECT_NEAR((at.size() > 2 ? at[2] : pin["properties"]["ele"]).get<double>(), heights(10, 20), 0.01);
        EXPECT_THAT(printed({"profile", dem, "--track", file, "-o", folder / "a.csv"}),
                    testing::HasSubstr("1.346 km"));
    }
}

} // namespace relievo::test
