// The formats that GDAL writes.
#include "io/heights/open_dem.hpp"
#include "support/reading.hpp"

#include <cpl_conv.h>
#include <fmt/format.h>

namespace relievo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Kind {
    std::string name;
    Format format;
    bool self_contained = true; ///< Whether it still opens under any name.
};

std::vector<Kind> dem_formats() {
    const auto kind = [](const std::string& name, const std::string& driver, const std::string& type,
                         bool alone = true, const Words& options = {}) {
        Format format = utm(30);
        format.driver = driver;
        format.type = type;
        format.options = options;
        return Kind{name, format, alone};
    };
    return {kind("a.tif", "GTiff", "Int32"),
            kind("b.tif", "COG", "Float64"),
            kind("c.tif", "GTiff", "UInt32", true, {"COMPRESS=LZW"}),
            kind("a.asc", "AAIGrid", "Int16", false),
            kind("a.bil", "EHdr", "Int16", false),
            kind("e.dat", "ENVI", "Float32", false),
            kind("a.nc", "netCDF", "Float32"),
            kind("b.nc", "netCDF", "Int16", true, {"FORMAT=NC4"}),
            kind("a.grd", "GSAG", "Float32"),
            kind("b.grd", "GSBG", "Float32"),
            kind("c.grd", "GS7BG", "Float32"),
            kind("a.img", "HFA", "Int16"),
            kind("a.gpkg", "GPKG", "Float32"),
            kind("a.xyz", "XYZ", "Float32"),
            kind("d.tif", "GTiff", "Float32", true, {"NBITS=16"}),
            kind("a.bt", "BT", "Float32"),

            kind("a.map", "PCRaster", "Float32"),
            kind("a.mpr", "ILWIS", "Float32", false),
            kind("a.sigdem", "SIGDEM", "Float32", false),
            kind("a.mtw", "RMF", "Int32", true, {"MTW=ON"})};
}

} // namespace

TEST(Formats, AllGiveTheSameCellsInTheSamePlaceUnderAnyName) {
    const Grid<float> truth = hills({61, 40});
    for (const Kind& kind : dem_formats()) {
        const Folder folder;
        std::string file = write_raster(folder / kind.name, truth, kind.format);
        for (int round = 0; round < (kind.self_contained ? 2 : 1); ++round) {
            const auto dem = dem_of({file});
            EXPECT_EQ(largest_difference(cells_of(*dem), truth), 0) << file << " " << kind.name;
            EXPECT_EQ(dem->kind, HeightKind::Measured);
            EXPECT_LT(glm::distance(dem->georeference.origin, glm::dvec2(500015, 4999985)), 1e-3)
                << kind.name;
            file = write_file(folder / "Renamed.PNG", read_file(file));
        }
    }
}

TEST(Formats, NoneReadsWhatIsCutOffAsZeros) {
    const Grid<float> truth = hills({300, 280});
    for (const Kind& kind : dem_formats()) {
        const Folder folder;
        const std::string file = write_raster(folder / kind.name, truth, kind.format);
        const std::string bytes = read_file(file);
        for (const std::size_t kept : {bytes.size() / 2, bytes.size() * 9 / 10, bytes.size() - 15}) {
            // Some formats end in padding, or in what they can do without.
            write_file(file, bytes.substr(0, kind.name == "a.xyz" ? bytes.rfind('\n', kept) + 4 : kept));
            if (const std::string message = refusal(file); message == "opened") {
                EXPECT_EQ(largest_difference(cells_of(file), truth), 0) << kind.name << " " << kept;
            } else {
                EXPECT_THAT(message, HasSubstr(file));
            }
        }
    }
}

TEST(Formats, DtedAndZippedSrtmTilesOpen) {
    const Folder folder;
    const auto tile = [](const std::string& driver, int side) {
        const double cell = 1.0 / (side - 1);
        return Format{.driver = driver,
                      .type = "Int16",
                      .transform = {{7 - (cell / 2), cell, 0, 46 + (cell / 2), 0, -cell}},
                      .crs = "EPSG:4326"};
    };
    EXPECT_EQ(cells_of(write_raster(folder / "a.DT0", hills({121, 121}), tile("DTED", 121))),
              hills({121, 121}));

    const Grid<float> truth = hills({1201, 1201});
    const std::string bytes = read_file(write_raster(folder / "N45E007.hgt", truth, tile("SRTMHGT", 1201)));
    const std::string zip = folder / "download.ZIP";
    ASSERT_EQ(CPLCopyFile(("/vsizip/{" + zip + "}/N45E007.hgt").c_str(), (folder / "N45E007.hgt").c_str()),
              0);
    for (const std::string& file : {zip, write_file(folder / "srtm_n45e007 (1).hgt", bytes)}) {
        const auto dem = dem_of({file});
        EXPECT_EQ(cells_of(*dem), truth);
        EXPECT_LT(glm::distance(dem->georeference.origin, glm::dvec2(7, 46)), 1e-9) << file;
    }
}

TEST(Formats, PgmRunsUpToItsOwnWhite) {
    const Folder folder;
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"P5\n# 10 bits\n2 2\n1000\n\0\0\0\xFA\x01\xF4\x03\xE8"s, "P2\n# plain\n2 2\n20\n0 5\n10 20\n"s}) {
        EXPECT_THAT(cells_of(write_file(folder / "a.pgm", bytes)).cells(),
                    testing::ElementsAre(0, 0.25, 0.5, 1));
    }
}

TEST(Formats, TheLikelyBandOrVariableIsPickedAndAnotherCanBe) {
    const Folder folder;
    const Grid<float> truth = hills({20, 10});
    write_raster(folder / "z.tif", truth, utm(30));
    write_raster(folder / "u.tif", Grid<float>({20, 10}, 3.0F), utm(30));
    std::string bands;
    for (const auto& [name, file] : {std::pair("uncertainty", "u.tif"), {"Elevation", "z.tif"}}) {
        bands += fmt::format(R"(<VRTRasterBand dataType="Float32"><Description>{0}</Description>
            <Metadata><MDI key="NETCDF_VARNAME">{0}</MDI></Metadata><SimpleSource>
            <SourceFilename relativeToVRT="1">{1}</SourceFilename></SimpleSource></VRTRasterBand>)",
                             name, file);
    }
    const std::string vrt =
        write_file(folder / "a.vrt", R"(<VRTDataset rasterXSize="20" rasterYSize="10"><SRS>EPSG:32632</SRS>
        <GeoTransform>500000, 30, 0, 5000000, 0, -30</GeoTransform>)" +
                                         bands + "</VRTDataset>");
    EXPECT_EQ(cells_of(vrt), truth);
    EXPECT_EQ(cells_of(vrt, {.band = "1"})(5, 5), 3);
    EXPECT_THAT(refusal(vrt, {.band = "depth"}), HasSubstr("only uncertainty, Elevation"));

    ASSERT_EQ(run({"gdal_translate", "-of", "netCDF", vrt, folder / "a.nc"}).status, 0);
    EXPECT_EQ(cells_of(folder / "a.nc"), truth);
    EXPECT_EQ(cells_of(folder / "a.nc", {.variable = "1"})(5, 5), 3);

    std::filesystem::remove(folder / "z.tif");
    EXPECT_THAT(refusal(vrt), AllOf(HasSubstr("a.vrt"), HasSubstr("z.tif")));
}

TEST(Formats, NetcdfIsPlacedByItsAxesHoweverTheyAreStored) {
    const Folder folder;
    const auto height = [](int x, int y) { return 100 + x + (40 * y); };
    const Grid<float> truth = heights_from({30, 20}, height);
    for (const bool transposed : {false, true}) {
        for (const bool from_north : {false, true}) {
            // Bare float axes, whose rounding GDAL takes for uneven spacing.
            const auto array = [&](const std::string& name, const std::string& dimensions, int count,
                                   const auto& value) {
                std::string values;
                for (int i = 0; i < count; ++i) {
                    values += fmt::format("{} ", value(i));
                }
                return fmt::format(
                    R"(<Array name="{}"><DataType>Float32</DataType>{}<InlineValues>{}</InlineValues></Array>)",
                    name, dimensions, values);
            };
            const auto row = [=](int i) { return from_north ? i : 19 - i; };
            const std::string lon = R"(<DimensionRef ref="lon"/>)";
            const std::string lat = R"(<DimensionRef ref="lat"/>)";
            write_file(
                folder / "a.vrt",
                R"(<VRTDataset><Group name="/"><Dimension name="lon" size="30"/><Dimension name="lat" size="20"/>)" +
                    array("lon", lon, 30, [](int i) { return -113 + (i / 1200.0); }) +
                    array("lat", lat, 20, [&](int i) { return 60 - (row(i) / 1200.0); }) +
                    array("z", transposed ? lon + lat : lat + lon, 600,
                          [&](int i) {
                              return transposed ? height(i / 20, row(i % 20)) : height(i % 30, row(i / 30));
                          }) +
                    "</Group></VRTDataset>");
            const std::string file = folder / fmt::format("{}{}.nc", transposed, from_north);
            ASSERT_EQ(run({"gdalmdimtranslate", folder / "a.vrt", file}).status, 0);
            const auto dem = dem_of({file}, {}, true);
            EXPECT_EQ(largest_difference(cells_of(*dem), truth), 0) << file;
            EXPECT_NEAR(dem->georeference.cell_m.value_or(glm::dvec2(0)).x, 55800 / 1200.0, 0.1) << file;
        }
    }
}

TEST(BadFiles, NameTheirCause) {
    const Folder folder;
    EXPECT_THAT(refusal(folder / "gone.png"), AllOf(HasSubstr("gone.png"), HasSubstr("No such file")));
    EXPECT_THAT(refusal(folder / ""), HasSubstr("folder holds no DEM"));
    EXPECT_THAT(refusal(write_file(folder / "empty.tif", "")), HasSubstr("is empty"));
    EXPECT_THAT(refusal(write_file(folder / "{0} %s.png", "some words")),
                AllOf(HasSubstr("{0} %s.png"), HasSubstr("neither an ASCII grid")));
    EXPECT_THAT(refusal(write_raster(folder / "void.tif", Grid<float>({9, 9}, kVoid), utm(1))),
                HasSubstr("every cell is void"));
    EXPECT_THAT(refusal(write_heightmap(folder / "line.png", Grid<float>({9, 1}, 0.5F))), HasSubstr("9 x 1"));
    EXPECT_THAT(refusal(write_file(folder / "N46W122.hgt", std::string(2884000, '\1'))),
                HasSubstr("cut short"));
    EXPECT_THAT(refusal(write_file(folder / "lone.bil", std::string(800, '\1'))), HasSubstr(".hdr file"));
}

TEST(BadFiles, AnAbsurdScaleGivesVoidsAndAnAbsurdCellIsIgnored) {
    const Folder folder;
    Grid<float> values({4, 4}, 0.0F);
    values(1, 1) = 1e8F;
    Format format = utm(1);
    format.scale = 1e35;
    const Grid<float> cells = cells_of(write_raster(folder / "a.tif", values, format));
    EXPECT_EQ(cells(0, 0), 0);
    EXPECT_TRUE(is_void(cells(1, 1)));

    for (const double cell : {1e-30, 1e30}) {
        const auto dem = dem_of({write_raster(folder / "b.tif", hills({4, 4}), utm(cell))});
        EXPECT_FALSE(dem->georeference.located);
        EXPECT_THAT(text_of(dem->notes), HasSubstr("no usable size"));
    }
}

TEST(Overviews, LandOnTheRightCellsAndLeaveTheFolderAlone) {
    const Folder folder;
    Format format = utm(10);
    format.overviews = true;
    const auto plane = [](int x, int y) { return (2.0 * x) + (3.0 * y); };
    const OpenedDem dem = open_dem({write_raster(folder / "a.tif", heights_from({1024, 768}, plane), format)},
                                   {}, LoadOptions().budget);
    const Pyramid pyramid(dem.heights, {.budget = 100'000});
    EXPECT_FALSE(pyramid.stats().exact);
    for (int level = 1; level <= 5; ++level) {
        EXPECT_NEAR(pyramid.read(level, {{9, 7}, {10, 8}}).heights(0, 0), plane(9 << level, 7 << level), 0.01)
            << level;
    }
    EXPECT_EQ(Pyramid(dem.heights, {.budget = 100'000, .exact = true}).stats().range.high, plane(1023, 767));
    EXPECT_EQ(folder.names(), Words{"a.tif"});
}

} // namespace relievo::test
