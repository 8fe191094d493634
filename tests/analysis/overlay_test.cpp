// Overlays and the tools' results, in pictures through the real program.
#include "support/pictures.hpp"

#include <gmock/gmock.h>

namespace relievo::test {
namespace {

bool is_ink(Rgba pixel) {
    return pixel.r > 200 && pixel.g < 110 && pixel.b < 110;
}

/// On cells of utm(10): a line along row 40 from column 30 to 200, and a point at column 100 and row 120.
constexpr const char* kFeatures =
    R"({"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "EPSG:32632"}}, "features": [
  {"type": "Feature", "properties": {"name": "Trail"}, "geometry": {"type": "LineString", "coordinates": [[500305, 4999595], [502005, 4999595]]}},
  {"type": "Feature", "properties": {"name": "Hütte ##100%s"}, "geometry": {"type": "Point", "coordinates": [501005, 4998795]}}]})";

class Overlays : public Picture {
protected:
    /// Through ogr2ogr, which takes them to WGS 84.
    std::string converted(const std::string& name, const Words& options = {}) {
        EXPECT_EQ(run(Words{"ogr2ogr", "-t_srs", "EPSG:4326", folder / name, features} + options).status, 0)
            << name;
        return folder / name;
    }

    const std::string features = write_file(folder / "features.geojson", kFeatures);
    const std::string flat = measured(Grid<float>({241, 161}, 100.0F));
    const Words gpx_track{"-nlt", "MULTILINESTRING"};
    const Words map{flat, "--camera", "top", "--surface", "clay"};
};

} // namespace

TEST_F(Overlays, TrackPointsConvertedFromGpxAreNotEmpty) {
    const std::string gpx = converted("a.gpx", Words{"-where", "name = 'Trail'"} + gpx_track);
    for (const std::string& file : {folder / "track_points.shp", folder / "points.geojson"}) {
        ASSERT_EQ(run({"ogr2ogr", file, gpx, "track_points"}).status, 0);
        EXPECT_TRUE(is_ink(render(map + Words{"--overlay", file})(30, 40))) << file;
    }
}

TEST_F(Overlays, EveryFormatLandsInItsTruePlace) {
    const Image expected = render(map + Words{"--overlay", converted("first.geojson")});
    for (int y = 30; y < 50; ++y) {
        EXPECT_EQ(is_ink(expected(115, y)), y == 39 || y == 40) << y;
    }
    EXPECT_TRUE(is_ink(expected(30, 40)) && is_ink(expected(199, 40)) && is_ink(expected(100, 120)));
    EXPECT_FALSE(is_ink(expected(27, 40)) || is_ink(expected(202, 40)));
    const Image label = expected.crop({{105, 105}, {150, 122}});
    EXPECT_GT(std::ranges::count_if(label.cells(), [](Rgba pixel) { return pixel.g < 120; }), 20);

    const Words lines{"-where", "name = 'Trail'"};
    const Words points{"-where", "name != 'Trail'", "-lco", "ENCODING=UTF-8"};
    for (const Words& files :
         {Words{converted("a.kml")}, Words{converted("a.kmz")}, Words{converted("a.gpkg")}}) {
        EXPECT_LT(mean_difference(render(map + files), expected), 0.02) << files[0];
    }
    std::filesystem::create_directory(folder / "shapes");
    converted("shapes/c.shp", lines);
    ASSERT_EQ(run({"cmake", "-E", "chdir", folder / "", "cmake", "-E", "tar", "cf", "shapes.zip",
                   "--format=zip", "shapes"})
                  .status,
              0);
    const CellRect upper{{0, 0}, {240, 80}};
    for (const Words& files :
         {Words{converted("a.GPX", lines + gpx_track)}, Words{converted("a.shp", lines), folder / "a.dbf"},
          Words{converted("a.shp.zip", lines)}, Words{folder / "shapes"}, Words{folder / "shapes.zip"}}) {
        EXPECT_LT(mean_difference(render(map + files).crop(upper), expected.crop(upper)), 0.02) << files[0];
    }
    const CellRect lower{{0, 80}, {240, 160}};
    EXPECT_LT(
        mean_difference(render(map + Words{converted("b.shp", points)}).crop(lower), expected.crop(lower)),
        0.02);
}

TEST_F(Overlays, ALineIsUnbrokenOnRoughGroundAtAnyDetailAndHiddenBehindARidge) {
    Grid<float> rough = rough_heights({241, 161}, 5);
    std::ranges::for_each(rough.cells(), [](float& height) { height *= 120; });
    for (const Words& mesh : {Words{}, Words{"--num", "6"}, Words{"--quality", "draft"}}) {
        const Image seen = transposed(
            render(Words{measured(rough), features, "--surface", "clay", "--camera", "0,55,5,0,-66"} + mesh));
        for (int x = 30; x < 200; ++x) {
            ASSERT_GE(std::ranges::count_if(seen.row(x), is_ink), 1) << x;
        }
    }
    const auto ridge = [](int, int y) { return y == 140 ? 600 : 0; };
    const Words behind{measured(heights_from({241, 161}, ridge)), "--surface", "clay", "--camera",
                       "0,20,90,0,-10"};
    EXPECT_EQ(mean_difference(render(behind + Words{features}), render(behind)), 0);
}

TEST_F(Overlays, ATrackCanBeTheProfilesPath) {
    EXPECT_EQ(relievo({"profile", flat, "--track", features}).out,
              relievo({"profile", flat, "--from", "500305,4999595", "--to", "502005,4999595"}).out);
}

TEST_F(Overlays, AFileThatCannotBeShownSaysWhy) {
    const std::string gpx = read_file(converted("whole.gpx", Words{"-where", "name = 'Trail'"} + gpx_track));
    const std::string shapes = converted("lone.shp", {"-where", "name = 'Trail'"});
    std::filesystem::remove(folder / "lone.shx");
    for (const auto& [file, cause] :
         {std::pair(write_file(folder / "far.geojson", R"({"type": "Point", "coordinates": [3, 4]})"),
                    "nothing in it lies on the DEM"),
          {write_file(folder / "none.geojson", R"({"type": "FeatureCollection", "features": []})"),
           "holds no point"},
          {write_file(folder / "cut.gpx", gpx.substr(0, gpx.size() - 12)), "damaged"},
          {write_file(folder / "text.kml", "hello"), "damaged, or is not"},
          {shapes, ".shx file is missing"}}) {
        const Outcome outcome = relievo({"render", flat, file, "-o", folder / "no.png"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }
    EXPECT_THAT(
        relievo({"render", heightmap(rough_heights({9, 9}, 1)), features, "-o", folder / "no.png"}).err,
        testing::HasSubstr("no georeferencing"));
}

TEST_F(Overlays, AViewshedAndAFloodShowWhereTheyAre) {
    // Two troughs, with a wall at column 120.
    const auto troughs = [](int x, int) { return std::abs(x - 120) < 3 ? 300 : std::abs((x % 120) - 60); };
    const Words scene{measured(heights_from({241, 161}, troughs)),
                      "--camera",
                      "top",
                      "--surface",
                      "clay",
                      "--quality",
                      "draft"};
    const Image seen = render(scene + Words{"--observer", "500605,4999795"});
    EXPECT_GT(seen(110, 100).r, seen(110, 100).b + 50);
    EXPECT_LT(seen(130, 100).r, seen(130, 100).b + 10);
    const Image pooled = render(scene + Words{"--water", "20", "--flood-from", "501805,4999795"});
    EXPECT_GT(pooled(198, 100).b, pooled(198, 100).r);
    EXPECT_LT(pooled(201, 100).b, pooled(201, 100).r);
    EXPECT_LT(pooled(60, 100).b, pooled(60, 100).r);
}

} // namespace relievo::test
