// Terrain with no file: tile servers, files of one degree, the search and the list of sources.
#include "geo/area.hpp"
#include "io/remote/degree_tiles.hpp"
#include "io/remote/geocoder.hpp"
#include "scene/options/parse.hpp"
#include "scene/scene_file.hpp"
#include "support/online.hpp"

namespace relievo::test {

using testing::HasSubstr;

class Places : public Online {
protected:
    /// How far the exported heights lie from world_height(), as GDAL places them.
    double largest_error(const Words& arguments) const {
        const Outcome outcome = online(Words{"export", "-o", home / "out.tif"} + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        const auto place =
            nlohmann::json::parse(run({"gdalinfo", "-json", home / "out.tif"}).out)["geoTransform"]
                .get<std::array<double, 6>>();
        const Grid<float> heights = band_of(home / "out.tif");
        return largest_difference(heights, heights_from(heights.size(), [&](int x, int y) {
                                      const glm::dvec2 metres(place[0] + ((x + 0.5) * place[1]),
                                                              -place[3] - ((y + 0.5) * place[5]));
                                      const glm::dvec2 at = degrees_at(0, metres / 40075016.686 + 0.5);
                                      return world_height(at.x, at.y);
                                  }));
    }

    WebServer world{world_reply};
    const std::string tiles = world / "heights/{z}/{x}/{y}.png";
};

TEST_F(Places, TilesGiveTheTrueHeightsAtTrueScale) {
    EXPECT_LT(largest_error({tiles, "--area", "7.6,46.1,8.4,46.7"}), 0.01);
    const auto report = info({"--source", tiles, "--area", "7.6,46.1,8.4,46.7"});
    // On the ellipsoid at 46.4° N, a degree is 76.90 km of longitude and 111.16 km of latitude.
    EXPECT_NEAR(report["columns"].get<double>() * report["cell_m"][0].get<double>(), 0.8 * 76'900, 150);
    EXPECT_NEAR(report["rows"].get<double>() * report["cell_m"][1].get<double>(), 0.6 * 111'160, 150);
    EXPECT_THAT(report["textures"], testing::IsEmpty());
    EXPECT_EQ(info({tiles, "--area", "7.6,46.1,8.4,46.7", "--zoom", "8"})["columns"], 145);
}

TEST_F(Places, AnAreaMayCrossTheDateLine) {
    EXPECT_LT(largest_error({tiles, "--area", "179.8,-17,-179.7,-16.7"}), 0.01);
    EXPECT_EQ(band_of(home / "out.tif").columns(), 364);
}

TEST_F(Places, ALargeAreaIsStreamedFromCoarserZooms) {
    const Words large{tiles,       "--area", "6,45,10,47.5",   "--zoom", "10",
                      "--surface", "tint",   "--exaggeration", "5"};
    const Image streamed = picture(large);
    EXPECT_LT(std::ranges::count_if(
                  world.requests(),
                  [](const WebRequest& request) { return request.target.starts_with("/heights/10/"); }),
              3);
    EXPECT_LT(mean_difference(streamed, picture({tiles, "--area", "6,45,10,47.5", "--zoom", "8", "--surface",
                                                 "tint", "--exaggeration", "5"})),
              2);
}

TEST_F(Places, AMissingTileIsTakenFromACoarserZoom) {
    const WebServer patchy([](const WebRequest& request) {
        const bool missing =
            std::regex_search(request.target, std::regex("/10/53[45]/362|/10/533/363|/9/267/181"));
        return missing ? WebReply{404} : world_reply(request);
    });
    EXPECT_THAT(largest_error({patchy / "heights/{z}/{x}/{y}.png", "--area", "7.6,46.1,8.4,46.7"}),
                testing::AllOf(testing::Gt(0.05), testing::Lt(2)));
    EXPECT_THAT(complaint({"info", world / "none/{z}/{x}/{y}.png", "--area", "7.6,46.1,8.4,46.7"}),
                HasSubstr("no tiles of this area"));
    EXPECT_THAT(complaint({"info", tiles, "--area", "0,0,40,40", "--zoom", "15"}),
                HasSubstr("the limit is 32,768"));
    EXPECT_THAT(complaint({"info", tiles}), HasSubstr("--area or --place"));
}

TEST_F(Places, TilesMayBeWebpOrTiffAndCountFromTheSouth) {
    const WebServer varied([](const WebRequest& request) {
        std::smatch parts;
        std::regex_search(request.target, parts, std::regex(R"(/(\d+)/(\d+)/(\d+)\.(\w+))"));
        const int zoom = std::stoi(parts[1]);
        const glm::ivec2 tile(std::stoi(parts[2]), (1 << zoom) - 1 - std::stoi(parts[3]));
        const Grid<float> heights = heights_from({512, 512}, [&](int x, int y) {
            const glm::dvec2 at = degrees_at(zoom, glm::dvec2(tile) + (glm::dvec2(x, y) + 0.5) / 512.0);
            return world_height(at.x, at.y);
        });
        const Image colours =
            image_from(heights.size(), [&](int x, int y) { return terrarium_colour(heights(x, y)); });
        const Folder scratch;
        return WebReply{.body = read_file(
                            parts[4] == "tif"
                                ? write_raster(scratch / "a", heights, {})
                                : write_image(scratch / "a", colours,
                                              {.driver = "WEBP", .options = {"LOSSLESS=YES", "METHOD=0"}}))};
    });
    EXPECT_LT(largest_error({varied / "{z}/{x}/{-y}.webp", "--area", "7.9,46.4,8.1,46.5", "--zoom", "8"}),
              0.01);
    EXPECT_LT(largest_error({varied / "{z}/{x}/{y}.tif", "--area", "7.9,46.4,8.1,46.5", "--zoom", "8",
                             "--tile-rows", "tms"}),
              0.01);
}

TEST_F(Places, ImageryLiesInItsTruePlaceOnTilesAndOnAFile) {
    use_as_sources(world);
    const std::string dem = write_raster(folder / "flat.tif", Grid<float>({60, 40}, 100),
                                         {.transform = {{7.7, 0.01, 0, 46.7, 0, -0.01}}, .crs = "EPSG:4326"});
    for (const Words& arguments : std::vector<Words>{{"--area", "7.7,46.3,8.3,46.7"},
                                                     {dem, "--imagery", "PHOTO"},
                                                     {dem, world / "photo/{z}/{y}/{x}.png"}}) {
        const Image map = picture(arguments + Words{"--camera", "top", "--lighting", "0"});
        EXPECT_TRUE(same_hue(map(114, 74), kRed) && same_hue(map(126, 74), kBlue) &&
                    same_hue(map(114, 86), kGreen) && same_hue(map(126, 86), kGreen))
            << testing::PrintToString(arguments);
    }
    EXPECT_THAT(complaint({"info", write_heightmap(folder / "a.png", rough_heights({8, 8}, 1)), "--imagery",
                           "photo"}),
                HasSubstr("no known place on Earth"));
}

TEST_F(Places, ANameGivesTheFirstMatchAndSaysWhatItWillFetch) {
    use_as_sources(world);
    const Outcome outcome = online({"info", "--place", " Testhorn ", "--json", "--imagery", "photo"});
    EXPECT_THAT(
        outcome.err,
        testing::AllOf(
            HasSubstr("Testhorn, peak, Suisse (the first of 2 matches), as --area 7.89,46.39,8.11,46.61"),
            HasSubstr("17 × 24 km in cells of 105 m, with imagery of 53 m. The download is about 1 MB")));
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(report, info({"--area", "7.89,46.39,8.11,46.61", "--imagery", "photo"}));
    EXPECT_EQ(report, info({"--place", "Testhorn", "--imagery", "photo", "--offline"}));
    EXPECT_THAT(report["textures"], testing::SizeIs(1));
    EXPECT_THAT(complaint({"info", "--place", "a&b=c #ü"}), HasSubstr("No place called"));
    EXPECT_EQ(world.requests().back().target, "/find?q=a%26b%3Dc%20%23%C3%BC");
}

TEST_F(Places, APrintFetchesNoImageryAndPointsMayBeInDegrees) {
    use_as_sources(world);
    const Words area{"--area", "7.9,46.4,8.1,46.6"};
    ASSERT_EQ(online(Words{"export", "-o", home / "a.stl", "--crop", "7.95,46.4,8.05,46.6"} + area).status,
              0);
    EXPECT_THAT(run({"admesh", home / "a.stl"}).out, testing::ContainsRegex("Max X = +3[345]\\."));
    const auto at = info(area + Words{"--at", "8.03,46.52"})["at"];
    EXPECT_NEAR(at["latitude"], 46.52, 1e-6);
    EXPECT_NEAR(at["elevation"], world_height(8.03, 46.52), 10); // Of the nearest cell, on a slope.
    for (const WebRequest& request : world.requests()) {
        EXPECT_THAT(request.target, testing::StartsWith("/heights"));
    }
}

TEST_F(Places, TilesThatAreOfNoUseSaySo) {
    const WebServer coarse([](const WebRequest& request) {
        return request.target.starts_with("/heights/2/") ? world_reply(request) : WebReply{404};
    });
    const Words area{"--area", "7.9,46.4,8.1,46.6"};
    EXPECT_THAT(complaint(Words{"info", coarse / "heights/{z}/{x}/{y}.png"} + area),
                HasSubstr("only zoom 2 here"));
    EXPECT_THAT(info(Words{tiles, "--texture", tiles} + area)["warnings"].dump(),
                HasSubstr("look like Terrarium heights"));
}

TEST_F(Places, ACorrectedSourceKeepsItsTurnAndMendsTheScenesThatNameIt) {
    write_sources(fmt::format(R"({{"sources": [{{"name": "mapterhorn", "address": "{}"}}]}})", tiles));
    EXPECT_THAT(online({"sources"}).out, testing::ContainsRegex("^Name +terrain-tiles"));
    const OnlineSource original = Catalogue::built_in().choose(OnlineSource::Kind::Elevation, "mapterhorn");
    write_scene({.dem = {{original.file()}, {.area = parse_area("7.9,46.4,8.1,46.6")}}}, home / "a.relievo");
    // From the cache, so that the public address could not be asked even if this failed.
    const auto fetched = info({"--source", "mapterhorn", "--area", "7.9,46.4,8.1,46.6"});
    EXPECT_EQ(info({home / "a.relievo", "--offline"})["max"], fetched["max"]);
}

TEST_F(Places, CoordinatesNeedNoSearchAndAnAddressIsNotTakenForThem) {
    const OnlineSource finder{.address = world / "find?q={query}"};
    for (const char* typed : {"46.85, -121.76", "46,85; -121,76", "121.76 W 46.85 N", "46°51′N 121°45′36″W",
                              "-121.76 46.85", "10T 594527 5189242"}) {
        EXPECT_LT(glm::distance(find_places(typed, finder).at(0).area.centre(), {-121.76, 46.85}), 0.001)
            << typed;
    }
    EXPECT_THROW(std::ignore = find_places("89, 10", finder), Error);
    EXPECT_THROW(std::ignore = find_places("500, 600", finder), Error);
    EXPECT_THAT(world.requests(), testing::IsEmpty());
    EXPECT_THROW(std::ignore = find_places("10 Downing Street 2", finder), Error);
    EXPECT_THAT(world.requests(), testing::SizeIs(1));
}

TEST(Areas, AreReadAsPeopleWriteThemAndSurviveAsText) {
    const Bounds alps{{7.5, 46}, {8, 46.25}};
    for (const char* typed : {"7.5,46,8,46.25", "[7.5, 46, 8, 46.25]", "7.5 46 8 46.25", "7.5;46;8;46.25"}) {
        EXPECT_EQ(parse_area(typed), alps);
    }
    for (const char* text : {"179.5,-17,-179.5,-16", "-180,-60,180,60", "-10,0,200,5"}) {
        EXPECT_EQ(area_text(parse_area(text)), text);
    }
    for (const char* wrong : {"8,46,7.5,47", "7,47,8,46", "46,-122,47,-121", "7,46,8", "7,46,7,47"}) {
        EXPECT_THROW(std::ignore = parse_area(wrong), UsageError) << wrong;
    }
}

TEST_F(Places, FilesOfOneDegreeAreJoinedAndOnlyAMissingOneIsSea) {
    for (const int west : {-1, 0}) {
        write_raster(folder / fmt::format("S01{}.tif", west < 0 ? "W001" : "E000"),
                     Grid<float>({50, 50}, 300 + (100 * west)),
                     {.transform = {{1.0 * west, 0.02, 0, 0, 0, -0.02}}, .crs = "EPSG:4326"});
    }
    std::atomic<int> fault = 0;
    const WebServer server([&](const WebRequest& request) {
        const std::string file = folder / request.target.substr(1);
        if (fault != 0 && request.target == "/S01E000.tif") {
            return WebReply{fault, "II*\1 damaged"};
        }
        return std::filesystem::exists(file) ? file_reply(request, read_file(file)) : WebReply{404};
    });
    write_sources(fmt::format(R"({{"sources": [{{"name": "copernicus", "address": "{}"}}]}})",
                              server / "{SOUTH}{WEST}.tif"));
    const Words area{"--source", "copernicus", "--area", "-0.5,-0.5,0.5,0.5"};
    const auto report = info(area + Words{"--at", "-0.2,-0.2", "--at", "0.2,-0.2", "--at", "0.2,0.2"});
    EXPECT_EQ(report["rows"], 50);
    EXPECT_EQ(report["points"][0]["elevation"], 200);
    EXPECT_EQ(report["points"][1]["elevation"], 300);
    EXPECT_EQ(report["points"][2]["elevation"], 0);
    EXPECT_THAT(report["notes"].dump(), testing::AllOf(HasSubstr("no file for 2"), HasSubstr("Airbus")));
    EXPECT_EQ(info(area + Words{"--offline"})["max"], 300);
    for (const int status : {403, 200}) {
        fault = status;
        EXPECT_THAT(complaint(Words{"info"} + area), HasSubstr("S01E000.tif"));
    }
    EXPECT_THAT(complaint({"info", "--source", "copernicus", "--area", "0,0,30,30"}),
                HasSubstr("the limit is 64"));
}

TEST(Sources, NameTheirFilesAsTheirPublishersDo) {
    const auto url_in = [](const char* source, const char* area) {
        return url_of(degree_tiles_of(Catalogue::built_in().choose(OnlineSource::Kind::Elevation, source),
                                      parse_area(area))
                          .at(0));
    };
    EXPECT_THAT(
        url_in("copernicus", "-8.9,38.1,-8.8,38.2"),
        testing::EndsWith(
            "/Copernicus_DSM_COG_10_N38_00_W009_00_DEM/Copernicus_DSM_COG_10_N38_00_W009_00_DEM.tif"));
    EXPECT_THAT(url_in("3dep", "-121.9,46.7,-121.6,46.9"), testing::EndsWith("/n47w122/USGS_13_n47w122.tif"));
    for (const Catalogue all = Catalogue::built_in(); const OnlineSource& source : all.rows()) {
        EXPECT_TRUE(source.address.starts_with("https://") && !source.credit.empty() && !source.terms.empty())
            << source.name;
    }
}

TEST_F(Places, TheUsersRowsCorrectAndAddToTheSources) {
    write_sources(
        "\xEF\xBB\xBF// Mine.\r\n" +
        fmt::format(
            R"({{"sources": [{{"Name": "Mapterhorn", "address": " {} ", "ZOOMS": "0, 9", "tile_size": "256", "default": true}}]}})",
            tiles));
    EXPECT_THAT(
        online({"sources"}).out,
        testing::ContainsRegex(
            "^Name +mapterhorn\nKind +elevation\n.*Zooms +0 to 9\nCredit +© Mapterhorn.*terrain-tiles"));
    EXPECT_EQ(info({"--area", "7.6,46.1,8.4,46.7", "--imagery", "none"})["columns"], 291);
    EXPECT_THAT(complaint({"info", "--area", "7,46,8,47", "--source", "eox"}),
                HasSubstr("expected mapterhorn, terrain-tiles"));
    for (const auto& [text, words] :
         {std::pair("{\"sources\": [\n{,", "at line 2"),
          {R"({"sources": [{"name": "a"}]})", "needs a kind"},
          {R"({"sources": [{"name": "eox", "zooms": [9, 2]}]})", "for 'zooms' of 'eox'"},
          {R"({"sources": [{"name": "eox", "adress": ""}]})", "no such field"},
          {R"({"sources": [{"name": "eox", "address": "/a/{z}"}]})", "must be a URL"},
          {R"({"sources": [3]})", "needs a name"},
          {R"({"sources": [{"name": " ", "kind": "imagery"}]})", "needs a name"},
          {R"({"version": 2, "sources": []})", "newer"}}) {
        write_sources(text);
        EXPECT_THAT(complaint({"sources"}), testing::AllOf(HasSubstr("sources.json"), HasSubstr(words)));
    }
}

TEST_F(Places, TheCreditGoesOnPicturesAndIntoExports) {
    use_as_sources(world);
    const Words area{"--area", "7.9,46.4,8.1,46.6"};
    const Words dark{"--background", "000000", "--imagery", "none"};
    const auto corner_of = [&](const Words& source) { return picture(area + dark + source)(238, 159).r; };
    EXPECT_GT(corner_of({}), 200);
    EXPECT_EQ(corner_of({"--source", tiles + "?in=no-row"}), 0);

    const std::string heights = "Heights © Hills";
    const std::string both = heights + ". Photo \"by\" Air";
    for (const auto& [command, name, credit] : std::vector<std::tuple<Words, std::string, std::string>>{
             {{"export"}, "a.stl", heights},
             {{"export"}, "a.obj", "# " + both},
             {{"export"}, "a.glb", "\"copyright\":" + nlohmann::json(both).dump()},
             {{"export"}, "a.tif", heights},
             {{"export"}, "a.png", heights},
             {{"export", "--product", "slope"}, "b.tif", heights},
             {{"export", "--product", "contours"}, "a.geojson", heights},
             {{"export", "--product", "contours"}, "a.gpkg", heights},
             {{"viewshed", "--at", "890556,5861000"}, "c.tif", heights},
             {{"flood", "--water", "1500"}, "d.tif", heights},
             {{"render", "--resolution", "64x64"}, "b.png", both},
             {{"render", "--resolution", "64x64"}, "b.jpg", both}}) {
        const Outcome outcome = online(command + area + Words{"-o", home / name});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_TRUE(read_file(home / name).find(credit) != std::string::npos) << name;
    }
    EXPECT_THAT(run({"admesh", home / "a.stl"}).out,
                testing::ContainsRegex("Total disconnected facets +: +0 "));
    EXPECT_EQ(run({"assimp", "info", home / "a.glb"}).status, 0);
}

TEST_F(Places, ALabelMayBeInDegrees) {
    const Outcome outcome = online({"render", tiles, "--area", "7.6,46.1,8.4,46.7", "--zoom", "8", "--label",
                                    "8,46.4,Hut", "--quality", "draft", "-o", home / "a.pdf"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(run({"pdftotext", home / "a.pdf", "-"}).out, HasSubstr("Hut"));
}

} // namespace relievo::test
