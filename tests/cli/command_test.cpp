// The real program's info, fixed-grid export, benchmark and command line.
#include "export/exporter.hpp"
#include "support/fixtures.hpp"
#include "support/system.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace relievo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json json_from(const Words& command) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
}

/// Exports, and reads the vertex positions back.
std::vector<glm::dvec3> exported(const std::string& dem, const Words& flags) {
    const Folder folder;
    const Outcome outcome = relievo(Words{"export", dem, "-o", folder / "a.obj"} + flags);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::istringstream words(read_file(folder / "a.obj"));
    std::vector<glm::dvec3> positions;
    for (std::string word; words >> word;) {
        if (glm::dvec3 at; word == "v" && words >> at.x >> at.y >> at.z) {
            positions.push_back(at);
        }
    }
    return positions;
}

/// 2 km by 1 km, rising 100 m to the east and 300 m to the north from 500 m.
std::string write_slope(const Folder& folder) {
    const auto slope = [](int x, int y) { return 500 + x + (6 * (50 - y)); };
    return write_raster(folder / "slope.tif", heights_from({101, 51}, slope),
                        {.transform = {{0, 20, 0, 0, 0, -20}}});
}

} // namespace

TEST(Info, AgreesWithGdalsTools) {
    const Folder folder;
    Format format = utm(30);
    format.nodata = -9999;
    const std::string dem =
        write_raster(folder / "a.tif", with_voids(rough_heights({300, 170}, 1), 1), format);
    const json ours = json_from({RELIEVO_PROGRAM, "info", dem, "--json", "--at", "507000,4998010"});
    EXPECT_EQ(folder.names(), Words{"a.tif"});

    const json theirs = json_from({"gdalinfo", "-json", "-stats", dem})["bands"][0]["metadata"][""];
    const auto statistic = [&](const char* key) { return std::stod(theirs[key].get<std::string>()); };
    EXPECT_EQ(ours["kind"], "measured");
    EXPECT_EQ(ours["columns"], 300);
    EXPECT_EQ(ours["rows"], 170);
    EXPECT_EQ(ours["crs"], "EPSG:32632");
    EXPECT_NEAR(ours["min"].get<double>(), statistic("STATISTICS_MINIMUM"), 1e-7);
    EXPECT_NEAR(ours["max"].get<double>(), statistic("STATISTICS_MAXIMUM"), 1e-7);
    EXPECT_NEAR(ours["valid_fraction"].get<double>(), statistic("STATISTICS_VALID_PERCENT") / 100, 1e-4);
    EXPECT_NEAR(ours["at"]["elevation"].get<double>(),
                std::stod(run({"gdallocationinfo", "-valonly", "-geoloc", dem, "507000", "4998010"}).out),
                1e-7);
    EXPECT_TRUE(
        json_from({RELIEVO_PROGRAM, "info", dem, "--json", "--at", "500015,4999985"})["at"]["elevation"]
            .is_null());
}

TEST(Info, AHeightmapHasGreysAndNoPlace) {
    const Folder folder;
    const std::string dem = write_heightmap(
        folder / "a.png", heights_from({5, 3}, [](int x, int y) { return (x + (5 * y)) / 15.0; }));
    const json info = json_from({RELIEVO_PROGRAM, "info", dem, "--json", "--at", "3,1"});
    EXPECT_EQ(info["kind"], "heightmap");
    EXPECT_TRUE(info["cell_m"].is_null());
    EXPECT_TRUE(info["crs"].is_null());
    EXPECT_NEAR(info["at"]["elevation"].get<double>(), 8 / 15.0, 1e-6);
    EXPECT_THAT(relievo({"info", dem}).out, HasSubstr("5 x 3"));

    const Outcome outside = relievo({"info", dem, "--at", "-2.5,1"});
    EXPECT_EQ(outside.status, 1);
    EXPECT_THAT(outside.err, HasSubstr("is outside"));
}

TEST(Export, AMeasuredDemStandsOnZeroAtTrueScale) {
    const Folder folder;
    const std::string dem = write_slope(folder);
    const auto positions = exported(dem, {"--num", "1"});
    ASSERT_EQ(positions.size(), 9);
    EXPECT_EQ(positions[0], glm::dvec3(-50, 0, 25));
    EXPECT_EQ(positions[2], glm::dvec3(50, 5, 25));
    EXPECT_EQ(positions[6], glm::dvec3(-50, 15, -25));
    EXPECT_EQ(exported(dem, {"--num", "1", "--exaggeration", "3", "--size", "200"})[8],
              glm::dvec3(100, 120, -50));
    EXPECT_EQ(exported(dem, {"--num", "1", "--height", "30", "--size", "200"})[8], glm::dvec3(100, 30, -50));
}

TEST(Export, AssimpReadsALargeGridBack) {
    const Folder folder;
    ASSERT_EQ(relievo({"export", write_slope(folder), "--num", "130", "-o", folder / "a.obj"}).status, 0);
    const std::string report = run({"assimp", "info", folder / "a.obj"}).out;
    EXPECT_THAT(report, testing::ContainsRegex("Vertices: +68121"));
    EXPECT_THAT(report, testing::ContainsRegex("Faces: +135200"));
    EXPECT_THAT(report, HasSubstr("(-50.000000 0.000000 -25.000000)"));
    EXPECT_THAT(report, HasSubstr("(50.000000 20.000000 25.000000)"));
}

TEST(Benchmark, ReportsEveryPromisedFigure) {
    const Folder folder;
    const std::string dem = write_heightmap(folder / "a.png", rough_heights({300, 300}, 1));
    const json report =
        json_from({RELIEVO_PROGRAM, "benchmark", dem, "--resolution", "160x90", "--flight", "5"});
    for (const char* key : {"first_frame_ms", "frame_ms_median", "moving_frame_ms_median", "height_change_ms",
                            "triangles", "screen_error_px", "peak_rss_mib", "flight_frame_ms_median"}) {
        EXPECT_GT(report.at(key).get<double>(), 0) << key;
    }
    EXPECT_LE(report["screen_error_px"].get<double>(), 2);
    EXPECT_NE(report.at("renderer"), "");
}

TEST(CommandLine, AWrongCallExitsTwoAndNamesTheFlag) {
    const std::vector<std::pair<Words, std::string>> calls{
        {{"--height", "20", "--exaggeration", "2"}, "--exaggeration"},
        {{"--height", "1,5"}, "decimal point"},
        {{"--size", "nan"}, "--size"},
        {{"--num", "0"}, "from 1 to 2048"},
        {{"--num", "2.5"}, "whole number"},
        {{"--sun", "315"}, "--sun"},
        {{"--sampling", "cubic"}, "bilinear or nearest"},
        {{"--colour"}, "--colour"},
        {{"render"}, "--output"},
        {{"render", "-o", "a.gif"}, ".png"},
        {{"render", "-o", "a.png", "--resolution", "0x5"}, "--resolution"},
        {{"info"}, "DEM"},
        {{"info", "a", "--kind", "tall"}, "--kind"},
        {{"a.png", "--elevation-range", "9,1"}, "--elevation-range"},
        {{"rendr", "a.tif", "-o", "a.png"}, "neither a command nor a file"},
    };
    for (const auto& [arguments, cause] : calls) {
        const Outcome outcome = relievo(arguments);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(CommandLine, BadInputExitsOneAndWritesNothing) {
    const Folder folder;
    const std::string dem = write_heightmap(folder / "a.png", rough_heights({8, 8}, 1));
    const std::string before = read_file(dem);
    EXPECT_EQ(relievo({"render", folder / "gone.png", "-o", folder / "b.png"}).status, 1);
    EXPECT_EQ(relievo({"render", dem, "-o", folder / "nowhere/b.png"}).status, 1);
    EXPECT_EQ(relievo({"render", dem, "-o", dem}).status, 1);
    EXPECT_EQ(folder.names(), Words{"a.png"});
    EXPECT_EQ(read_file(dem), before);
}

TEST(CommandLine, ExplainsItself) {
    EXPECT_THAT(relievo({"--version"}).out, testing::MatchesRegex("relievo [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    EXPECT_THAT(relievo({"--help"}).out,
                testing::AllOf(HasSubstr("relievo export"), HasSubstr("--exaggeration K")));
    EXPECT_THAT(relievo({"render", "--help"}).out, HasSubstr("--resolution WxH"));
}

TEST(CommandLine, NoDisplayOrOldOpenGlIsOneSentence) {
    const Folder folder;
    const Outcome no_display = relievo({}, {"XDG_RUNTIME_DIR=" + folder / ""});
    EXPECT_EQ(no_display.status, 1);
    EXPECT_THAT(no_display.err, testing::MatchesRegex("relievo: There is no display[^\n]*\n"));

    const Outcome old =
        relievo({"render", "-o", folder / "a.png"}, Words{"MESA_GL_VERSION_OVERRIDE=2.1"} + mesa_only());
    EXPECT_EQ(old.status, 1);
    EXPECT_THAT(old.err, testing::MatchesRegex("relievo: Relievo needs OpenGL 3.3[^\n]*\n"));
}

TEST(CommandLine, TakesOnAndOffAfterASwitchAndSaysWhatElseIsAmiss) {
    const Folder folder;
    const Words render{"render",    "--resolution", "300x300", "--quality",     "draft",
                       "--surface", "tint",         "-o",      folder / "a.png"};
    const auto picture = [&](const Words& flags) {
        EXPECT_EQ(relievo(render + flags).status, 0);
        return read_file(folder / "a.png");
    };
    const std::string plain = picture({"--legend", "off"});
    EXPECT_EQ(plain, picture({}));
    EXPECT_NE(plain, picture({"--legend", "on"}));

    EXPECT_THAT(relievo({"info", "a.tif", "--json=maybe"}).err, HasSubstr("--json: expected on or off"));
    const Outcome vague = relievo(render + Words{"--offline=true", "--legend=maybe"});
    EXPECT_EQ(vague.status, 2);
    EXPECT_THAT(vague.err, HasSubstr("--legend: expected on or off"));
    EXPECT_THAT(relievo(Words{"--offline"} + render).err, HasSubstr("The command comes first"));
    EXPECT_THAT(relievo({"--title", "flood", "--exageration", "2"}).err,
                HasSubstr("Did you mean --exaggeration"));
    EXPECT_EQ(relievo({"help", "render"}).out, relievo({"render", "--help"}).out);
}

} // namespace relievo::test
