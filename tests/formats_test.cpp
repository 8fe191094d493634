// Binary formats, written by GDAL, OpenEXR or byte by byte.
#include "raster/open_dem.hpp"
#include "raster/open_texture.hpp"
#include "support/reading.hpp"

#include <ImfRgbaFile.h>
#include <cpl_conv.h>
#include <fmt/format.h>
#include <stb_image_write.h>

namespace relievo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr MemoryBudget kBudget = MemoryBudget::of(512);

Image pixels_of(const std::string& file) {
    const ImageFile image = open_texture({file}, {}, {}, kBudget);
    return image.pixels->read(0, whole(image.pixels->size()));
}

/// Every picture format, showing quadrants().
Words pictures_in(const Folder& folder) {
    const Image image = quadrants({64, 48});
    stbi_write_tga((folder / "a.TGA").c_str(), 64, 48, 4, image.cells().data());
    return {write_image(folder / "a.png", image), write_image(folder / "a.bmp", image, {.driver = "BMP"}),
            write_image(folder / "a.jpg", image, {.driver = "JPEG", .options = {"QUALITY=98"}}),
            write_image(folder / "a.tif", image, {.driver = "GTiff"}), folder / "a.TGA"};
}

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
            kind("a.bt", "BT", "Float32")};
}

template <class Sample>
std::string raw_bytes(const Grid<float>& values, bool big_endian) {
    std::string bytes;
    for (const float value : values.cells()) {
        auto stored = std::bit_cast<std::array<char, sizeof(Sample)>>(static_cast<Sample>(value));
        bytes += big_endian ? std::string(stored.rbegin(), stored.rend())
                            : std::string(stored.begin(), stored.end());
    }
    return bytes;
}

Grid<float> scaled(Grid<float> grid, double by, double plus = 0) {
    std::ranges::for_each(grid.cells(), [=](float& value) { value = (value * by) + plus; });
    return grid;
}

Image encoded(const Grid<float>& metres, double offset, double steps_a_metre) {
    return image_from(metres.size(), [&](int x, int y) {
        const auto code = std::lround((metres(x, y) + offset) * steps_a_metre);
        return Rgba(code >> 16, (code >> 8) & 255, code & 255, 255);
    });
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

TEST(Raw, SizeTypeAndByteOrderAreInferred) {
    const Folder folder;
    for (const glm::ivec2 size : {glm::ivec2(129, 129), {128, 128}, {300, 170}, {128, 512}, {256, 128}}) {
        const Grid<float> metres = hills(size);
        const Grid<float> deep = scaled(metres, 61);
        for (const bool big : {false, true}) {
            const auto read = [&](const std::string& name, const std::string& bytes) {
                return cells_of(write_file(folder / name, bytes));
            };
            SCOPED_TRACE(fmt::format("{} x {}, big {}", size.x, size.y, big));
            EXPECT_LT(largest_difference(read("a.R16", raw_bytes<std::uint16_t>(deep, big)),
                                         scaled(deep, 1 / 65535.0)),
                      1e-6);
            EXPECT_LT(largest_difference(read("a.raw", raw_bytes<std::uint16_t>(deep, big)),
                                         scaled(deep, 1 / 65535.0)),
                      1e-6);
            EXPECT_EQ(largest_difference(read("a.r32", raw_bytes<float>(scaled(metres, 0.0007), big)),
                                         scaled(metres, 0.0007)),
                      0);
            EXPECT_EQ(largest_difference(read("a.bin", raw_bytes<float>(scaled(metres, 1.37), big)),
                                         scaled(metres, 1.37)),
                      0);
            EXPECT_EQ(
                largest_difference(read("a.bin", raw_bytes<std::int16_t>(scaled(metres, 3, -1800), big)),
                                   scaled(metres, 3, -1800)),
                0);
        }
    }
    const Grid<float> bytes = heights_from(
        {256, 256}, [rough = hills({256, 256})](int x, int y) { return std::floor(rough(x, y) / 5); });
    EXPECT_LT(
        largest_difference(cells_of(write_file(folder / "a.raw", raw_bytes<std::uint8_t>(bytes, false))),
                           scaled(bytes, 1 / 255.0)),
        1e-6);
}

TEST(Raw, NeedsItsExtensionOrAFlagAndAllItsBytes) {
    const Folder folder;
    const Grid<float> values = scaled(hills({129, 129}), 61);
    const std::string bytes = raw_bytes<std::uint16_t>(values, false);
    const std::string odd = write_file(folder / "a.heights", bytes);
    EXPECT_THAT(refusal(odd), HasSubstr("--raw"));
    EXPECT_EQ(cells_of(odd, {.raw = true, .kind = HeightKind::Measured, .flip = true}),
              mirrored(values, false, true));
    EXPECT_EQ(cells_of(odd, {.raw_size = {{43, 387}}}).size(), glm::ivec2(43, 387));
    EXPECT_THAT(refusal(odd, {.raw_size = {{100, 100}}}), HasSubstr("not 100 x 100"));
    for (const int kept : {20002, 25001, 30000, 32768 + 2, 33280}) {
        EXPECT_THAT(refusal(write_file(folder / "cut.r16", bytes.substr(0, kept))), HasSubstr("cut short"))
            << kept;
    }
}

TEST(Exr, LuminanceIsHeight) {
    const Folder folder;
    const Grid<float> truth = hills({37, 21});
    std::vector<Imf::Rgba> pixels;
    std::ranges::transform(truth.cells(), std::back_inserter(pixels),
                           [](float value) { return Imf::Rgba(value, value, value); });
    for (const auto channels : {Imf::WRITE_RGBA, Imf::WRITE_YA}) {
        {
            Imf::RgbaOutputFile file((folder / "a.exr").c_str(), 37, 21, channels);
            file.setFrameBuffer(pixels.data(), 1, 37);
            file.writePixels(21);
        }
        EXPECT_EQ(cells_of(folder / "a.exr"), truth);
    }
    EXPECT_THAT(refusal(write_file(folder / "cut.exr", read_file(folder / "a.exr").substr(0, 900))),
                HasSubstr("cut short"));
}

TEST(WebTiles, AreKnownByTheirValuesAndPlacedByTheirNames) {
    const Folder folder;
    for (const double relief : {0.01, 1.0, 8.0}) {
        const Grid<float> metres = scaled(hills({256, 256}), relief, -100);
        EXPECT_LT(
            largest_difference(cells_of(write_image(folder / "a.png", encoded(metres, 10000, 10))), metres),
            0.051)
            << relief;
        EXPECT_LT(
            largest_difference(cells_of(write_image(folder / "a.png", encoded(metres, 32768, 256))), metres),
            0.003)
            << relief;
    }
    EXPECT_EQ(dem_of({folder / "a.png"}, {.encoding = Encoding::Brightness})->kind, HeightKind::Heightmap);

    // Sand whose red is within Terrarium's range.
    const Grid<float> shade = rough_heights({256, 256}, 1);
    const Image sand = image_from({256, 256}, [&](int x, int y) {
        return Rgba(glm::vec4(100, 80, 50, 255) + glm::vec4(60, 60, 40, 0) * shade(x, y));
    });
    EXPECT_EQ(dem_of({write_image(folder / "sand.png", sand)})->kind, HeightKind::Heightmap);

    // Zoom 10 has 1024 tiles of 256 pixels around the equator.
    const Image tile = encoded(hills({256, 256}), 10000, 10);
    const auto pair =
        dem_of({write_image(folder / "10-511-511.png", tile), write_image(folder / "10-512-511.png", tile)});
    EXPECT_EQ(pair->size, glm::ivec2(512, 256));
    EXPECT_NEAR(pair->georeference.cell_m->x, 40075017.0 / 1024 / 256, 0.01);
}

TEST(Pictures, KeepAllSixteenBits) {
    const Folder folder;
    const auto level = [](int x, int y) { return (256.0 * y) + x; };
    for (const std::string driver : {"PNG", "GTiff"}) {
        const Grid<float> cells = cells_of(write_raster(folder / driver, heights_from({256, 256}, level),
                                                        {.driver = driver, .type = "UInt16"}));
        for (int i = 0; i < 65536; ++i) {
            ASSERT_NEAR(cells.cells()[i] * 65535.0, i, 0.01) << driver;
        }
    }
}

TEST(Pictures, OpenTheRightWayUpAsHeightsAndAsTextures) {
    const Folder folder;
    const auto grey = [](Rgba c) { return ((0.299 * c.r) + (0.587 * c.g) + (0.114 * c.b)) / 255; };
    for (const std::string& file : pictures_in(folder)) {
        const Grid<float> cells = cells_of(file);
        const double allowed = file.ends_with("jpg") ? 0.01 : 1e-6;
        EXPECT_NEAR(cells(3, 3), grey(kRed), allowed) << file;
        EXPECT_NEAR(cells(60, 3), grey(kGreen), allowed) << file;
        EXPECT_NEAR(cells(3, 44), grey(kBlue), allowed) << file;
        EXPECT_LE(mean_difference(pixels_of(file), quadrants({64, 48})), file.ends_with("jpg") ? 4 : 0)
            << file;
    }
}

TEST(Pictures, FollowExifOrientation) {
    // Where a viewer shows the stored top left (red) and top right (green), for orientations 1 to 8.
    const std::array<std::array<glm::ivec2, 2>, 8> corners{{{{{0, 0}, {1, 0}}},
                                                            {{{1, 0}, {0, 0}}},
                                                            {{{1, 1}, {0, 1}}},
                                                            {{{0, 1}, {1, 1}}},
                                                            {{{0, 0}, {0, 1}}},
                                                            {{{1, 0}, {1, 1}}},
                                                            {{{1, 1}, {1, 0}}},
                                                            {{{0, 1}, {0, 0}}}}};
    const Folder folder;
    const std::string plain =
        read_file(write_image(folder / "plain.jpg", quadrants({64, 48}), {.driver = "JPEG"}));
    for (char orientation = 1; orientation <= 8; ++orientation) {
        using namespace std::string_literals;
        const std::string exif = "\xFF\xE1\0\x22"
                                 "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s +
                                 orientation + std::string(7, '\0');
        const Image seen = pixels_of(write_file(folder / "turned.jpg", std::string(plain).insert(2, exif)));
        EXPECT_EQ(seen.columns(), orientation > 4 ? 48 : 64);
        EXPECT_TRUE(same_hue(seen[corners.at(orientation - 1)[0] * (seen.size() - 1)], kRed)) << +orientation;
        EXPECT_TRUE(same_hue(seen[corners.at(orientation - 1)[1] * (seen.size() - 1)], kGreen))
            << +orientation;
    }
}

TEST(BadFiles, AreRefusedByNameWhereverTheyAreCut) {
    const Folder folder;
    for (const std::string& file : pictures_in(folder)) {
        const std::string bytes = read_file(file);
        for (const double kept : {0.01, 0.3, 0.6, 0.95}) {
            write_file(file, bytes.substr(0, kept * bytes.size()));
            EXPECT_THAT(refusal(file), HasSubstr(file)) << kept;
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

TEST(Overviews, LandOnTheRightCellsAndLeaveTheFolderAlone) {
    const Folder folder;
    Format format = utm(10);
    format.overviews = true;
    const auto plane = [](int x, int y) { return (2.0 * x) + (3.0 * y); };
    const DemFile dem =
        open_dem({write_raster(folder / "a.tif", heights_from({1024, 768}, plane), format)}, {}, kBudget);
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
