// Folders and archives as providers, drones and game tools deliver them.
#include "support/reading.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace relievo::test {
namespace {

using testing::HasSubstr;

class Download : public testing::Test {
protected:
    std::string path(const std::string& name) {
        create_directories(std::filesystem::path(top + "/" + name).parent_path());
        return top + "/" + name;
    }

    /// `east` counts tiles.
    void add(const std::string& name, const Grid<float>& values, const std::string& type = "Float32",
             int east = 0) {
        Format format = utm(30 * 60.0 / values.columns());
        format.type = type;
        format.transform->front() += 1800 * east;
        write_raster(path(name), values, format);
    }

    nlohmann::json info(const Words& flags = {}, const std::string& input = "") {
        const Outcome outcome = relievo(Words{"info", "--json", input.empty() ? top : input} + flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out, nullptr, false);
    }

    void shell(const std::string& script) {
        ASSERT_EQ(run({"env", "-C", folder / "", "sh", "-ec", script}).status, 0) << script;
    }

    Folder folder;
    const std::string top = folder / "download";
    const Grid<float> ground = hills({60, 40});
    const HeightRange range = range_of(ground.cells());
    const Grid<float> classes = heights_from({60, 40}, [](int x, int y) { return ((x / 7) + (y / 5)) % 4; });
    const Grid<float> noise =
        heights_from({60, 40}, [](int x, int y) { return ((x * 37) + (y * y * 91)) % 101; });
};

} // namespace

TEST_F(Download, MasksCountsErrorsAndPreviewsAreNeitherTilesNorTextures) {
    for (const int east : {0, 1}) {
        const auto name = [&](const char* ending) { return fmt::format("N45E00{}{}", east, ending); };
        add(name(".tif"), ground, "Int16", east);
        add(name("_WBM.tif"), classes, "Byte", east);
        add(name("_stk.tif"), noise, "Byte", east);
        add("AUXFILES/" + name("_HEM.tif"), heights_from({120, 80}, [](int x, int) { return x / 100.0; }),
            "Float32", east);
        write_image(path(name("_QL.tif")), quadrants({30, 20}), utm(60));
        write_image(path(name(".jpg")), quadrants({16, 16}), {.driver = "JPEG"});
    }
    write_file(path("README.txt"), "Version 2 of the product.\nAll rights reserved.\n");
    const auto report = info();
    EXPECT_EQ(report["columns"], 120);
    EXPECT_EQ(report["min"], range.low);
    EXPECT_EQ(report["textures"].dump() + report["warnings"].dump(), "[][]");
    for (const char* named : {"_WBM.tif and 1 more are each left out as a mask", "_stk.tif", "_HEM.tif",
                              "_QL.tif", "0.jpg", "README.txt"}) {
        EXPECT_THAT(report["notes"].dump(), HasSubstr(named));
    }
}

TEST_F(Download, WhereNamesSayNothingTheGridMostLikeGroundIsTakenWithAWarning) {
    add("a.tif", noise);
    add("b.tif", ground);
    add("c.tif", classes, "Byte");
    const auto report = info();
    EXPECT_EQ(report["max"], range.high);
    EXPECT_EQ(report["warnings"].size(), 2);
    EXPECT_EQ(report["textures"].size(), 0);
}

TEST_F(Download, ANameAloneLeavesNoTileOutAndAHillshadeIsATexture) {
    add("valley.tif", ground);
    add("north_slope.tif", ground, "Float32", 1);
    add("shaded.tif", noise, "Byte");
    const auto report = info();
    EXPECT_EQ(report["columns"], 120);
    EXPECT_EQ(report["textures"], nlohmann::json({{path("shaded.tif")}}));
}

TEST_F(Download, ADronesPhotoGoesOnItsSurfaceModel) {
    add("dem/dsm.tif", scaled(ground, 1, 12));
    add("dem/dtm.tif", ground);
    write_file(path("targets.txt"),
               "500100.5 4999900.5 5\n501500.5 4999800.5 6\n500900.5 4999000.5 7\n500200.5 4999100.5 8\n");
    EXPECT_EQ(info()["min"], range.low);
    write_image(path("ortho/photo.tif"), quadrants({120, 80}), utm(15));
    const auto report = info();
    EXPECT_EQ(report["min"], range.low + 12);
    EXPECT_EQ(report["columns"], 60);
    EXPECT_EQ(report["textures"].size(), 1);
    EXPECT_EQ(report["warnings"].size(), 0);
    EXPECT_EQ(info({"--model", "dtm"})["min"], range.low);
}

TEST_F(Download, EngineTilesJoinWhicheverWayTheyCountAndWhetherOrNotTheyShareEdges) {
    for (const int variant : {0, 1, 2, 3}) {
        const int shared = variant % 2;
        const Grid<float> truth = rough_heights(glm::ivec2(96, 64) + shared, 4);
        const Image paint = quadrants({96, 64});
        for (const CellRect& tile : blocks_of({{0, 0}, {96, 64}}, {32, 32})) {
            const std::string name = fmt::format("_X{}_Y{}.png", 1 + (tile.begin.x / 32),
                                                 variant < 2 ? tile.begin.y / 32 : 1 - (tile.begin.y / 32));
            write_heightmap(path("height" + name), truth.crop({tile.begin, tile.end + shared}));
            write_image(path("colour" + name), paint.crop(tile));
        }
        const auto report = info();
        EXPECT_EQ(report["textures"].size(), 1);
        EXPECT_EQ(report["warnings"].dump(), "[]");
        shell("rm download/colour*");
        EXPECT_LT(largest_difference(cells_of(top), truth), 2e-5) << variant;
        shell("rm -r download");
    }
}

TEST_F(Download, ATileThatIsDamagedInItsMiddleIsLeftOut) {
    const Grid<float> large = hills({600, 600});
    for (const int east : {0, 1, 2}) {
        Format format = utm(3);
        format.transform->front() += 1800 * east;
        format.options = {"COMPRESS=DEFLATE"};
        write_raster(path(fmt::format("{}.tif", east)), large, format);
    }
    std::string bytes = read_file(path("1.tif"));
    write_file(path("1.tif"), bytes.replace(bytes.size() / 2, 4000, 4000, '\xFF'));
    const auto dem = dem_of({top});
    EXPECT_NEAR(dem->pyramid->stats().valid_fraction, 2.0 / 3, 1e-9);
    EXPECT_THAT(warnings_of(*dem), HasSubstr("1.tif is left out: the file is damaged"));
}

TEST_F(Download, ArchivesOpenAsTheirContentsDoAndNothingIsWrittenBesideThem) {
    add("a.tif", ground);
    add("b.tif", ground, "Float32", 1);
    shell("tar -cf t.tar download; tar -czf t.tar.gz download; tar -cJf t.txz download; cp -r download gz; "
          "gzip gz/*;"
          "cmake -E tar cf a.zip --format=zip download/a.tif; cmake -E tar cf b.7z --format=7zip "
          "download/b.tif;"
          "cmake -E tar cf nested.zip --format=zip a.zip b.7z; tar -czf deep.tgz nested.zip; tar -cf "
          "deeper.tar deep.tgz");
    const Grid<float> truth = cells_of(top);
    const Words before = folder.names();
    for (const char* name : {"t.tar", "t.tar.gz", "t.txz", "gz", "nested.zip", "deep.tgz"}) {
        EXPECT_EQ(cells_of(folder / name), truth) << name;
    }
    EXPECT_EQ(folder.names(), before);
    EXPECT_THAT(refusal(folder / "deeper.tar"), HasSubstr("more than 3 deep"));

    const std::string packed = read_file(folder / "t.tar.gz");
    EXPECT_THAT(refusal(write_file(folder / "t.tar.gz", packed.substr(0, packed.size() / 2))),
                HasSubstr("cut short"));
}

TEST_F(Download, ArchivesKeepTheirMembersChineseNames) {
    write_raster(folder / "山.tif", hills({60, 40}), utm(30));
    for (const std::string format : {"zip", "7zip", "gnutar", "pax"}) {
        shell(fmt::format("LC_ALL=C.UTF-8 cmake -E tar cf {0} --format={0} 山.tif", format));
        EXPECT_EQ(refusal(folder / (format + "/山.tif")), "opened") << format;
    }
}

TEST_F(Download, AnArchiveThatClaimsTooMuchIsRefusedAndNoMemberEscapes) {
    shell("truncate -s 40G hole.raw; tar -Scf bomb.tar hole.raw; rm hole.raw");
    EXPECT_THAT(refusal(folder / "bomb.tar"), HasSubstr("unpacks to more than 1 GiB"));

    add("a.tif", ground);
    shell("cp download/a.tif escaped.tif; cd download; tar -Pcf ../up.tar a.tif ../escaped.tif; rm "
          "../escaped.tif");
    const Words cache{"XDG_CACHE_HOME=" + folder / "cache"};
    EXPECT_EQ(relievo({"info", folder / "up.tar"}, cache).status, 0);
    EXPECT_EQ(run({"find", folder / "", "-name", "escaped.tif"}).out, "");
}

TEST_F(Download, AVrtOverXyzOrWithAuxOverviewsOpens) {
    add("a.tif", ground);
    shell("gdal_translate -q -of XYZ download/a.tif a.xyz; gdal_translate -q -of VRT a.xyz xyz.vrt;"
          "gdalbuildvrt -q rrd.vrt download/a.tif; gdaladdo -q --config USE_RRD YES rrd.vrt 2 4; test -f "
          "rrd.aux");
    EXPECT_EQ(cells_of(folder / "xyz.vrt"), ground);
    EXPECT_EQ(cells_of(folder / "rrd.vrt"), ground);
}

TEST_F(Download, ImagesThatAreNamedOneByOneStayLayers) {
    add("dem.tif", ground);
    const Words images{write_image(path("small.png"), quadrants({8, 8})),
                       write_image(path("slope.tif"), quadrants({60, 40}), utm(30))};
    EXPECT_EQ(info(images, path("dem.tif"))["textures"].size(), 2);
}

TEST_F(Download, APlacesNameMakesNoFileAMask) {
    add("king_county_dem.tif", ground);
    for (const char* name : {"king_county.tif", "flagstaff.tif", "north_slope_ortho.tif"}) {
        write_image(path(name), quadrants({120, 80}), utm(15));
        EXPECT_EQ(info()["textures"].size(), 1) << name;
        std::filesystem::remove(path(name));
    }
    for (const char* name : {"aerial_photo_normal.tif", "MaskMap.tif", "slope.tif"}) {
        write_image(path(name), quadrants({120, 80}), utm(15));
    }
    EXPECT_EQ(info()["textures"].size(), 0);
}

TEST_F(Download, ATableNamedLikeAMapOfSlopesIsStillPartOfTheSurvey) {
    for (const auto& [name, west] : {std::pair("valley.csv", 500'000), {"east_slope.csv", 500'300}}) {
        std::string rows = "x,y,z\n";
        for (int i = 0; i < 200; ++i) {
            rows += fmt::format("{},{},{}\n", west + (i * 37 % 301) + (i / 900.0),
                                4'000'000 + (i * i * 7 % 293) + (i / 700.0), (west - 499'000) / 10);
        }
        write_file(path(name), rows);
    }
    const auto report = info();
    EXPECT_NEAR(report["min"], 100, 0.01);
    EXPECT_NEAR(report["max"], 130, 0.01);
}

TEST_F(Download, ANamedEncodingIsNotAppliedToThePhoto) {
    const Grid<float> gentle = scaled(ground, 0.2, 500);
    write_image(path("a.tif"), quadrants({120, 80}), utm(15));
    write_image(path("b.tif"),
                image_from(gentle.size(),
                           [&](int x, int y) {
                               const auto steps = static_cast<int>((gentle(x, y) + 32768) * 256);
                               return Rgba(steps >> 16, (steps >> 8) & 255, steps & 255, 255);
                           }),
                utm(30));
    const auto report = info({"--encoding", "terrarium"});
    EXPECT_NEAR(report["max"], range_of(gentle.cells()).high, 0.01);
    EXPECT_EQ(report["textures"], nlohmann::json({{path("a.tif")}}));
}

TEST_F(Download, EngineTilesOfTwoDepthsHaveOneScaleUnlessTheyAreMeasured) {
    const Grid<float> rough = rough_heights({65, 33}, 4);
    const Grid<float> levels =
        heights_from(rough.size(), [&](int x, int y) { return std::round(255 * rough(x, y)); });
    const auto write = [&](double east_gain, const char* east_type) {
        write_raster(path("h_x0_y0.tif"), levels.crop({{0, 0}, {33, 33}}), {.type = "Byte"});
        write_raster(path("h_x1_y0.tif"), scaled(levels.crop({{32, 0}, {65, 33}}), east_gain),
                     {.type = east_type});
    };
    write(257, "UInt16");
    EXPECT_LT(largest_difference(cells_of(top), scaled(levels, 1 / 255.0)), 1e-6);
    for (const char* type : {"UInt16", "Int16"}) {
        write(1, type);
        EXPECT_EQ(largest_difference(cells_of(top, {.kind = HeightKind::Measured}), levels), 0) << type;
    }
}

TEST_F(Download, AZipMayHaveABraceInItsName) {
    add("a.tif", ground);
    for (const std::string name : {"a{1.zip", "a}b{.zip"}) {
        shell("cmake -E tar cf '" + name + "' --format=zip download");
        EXPECT_EQ(info({}, folder / name)["max"], range.high);
    }
}

} // namespace relievo::test
