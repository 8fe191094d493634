// What stored values mean: heights packed into colours, and voids that no header declares.
#include "support/reading.hpp"

#include <fmt/format.h>

namespace relievo::test {
namespace {

using testing::HasSubstr;

Image packed_as(Encoding encoding, const Grid<float>& heights) {
    return image_from(heights.size(), [&](int x, int y) {
        const double height = is_void(heights(x, y)) ? -9999 : heights(x, y);
        long code =
            std::lround(encoding == Encoding::TerrainRgb ? (height + 10000) * 10 : (height + 32768) * 256);
        if (encoding == Encoding::Gsi) {
            code = is_void(heights(x, y)) ? 1 << 23 : std::lround(height * 100);
        }
        return Rgba((code >> 16) & 255, (code >> 8) & 255, code & 255, 255);
    });
}

std::string write_tile(const Folder& folder, const std::string& name, Encoding encoding,
                       const Grid<float>& heights) {
    create_directories(std::filesystem::path(folder / name).parent_path());
    return write_image(folder / name, packed_as(encoding, heights));
}

Grid<float> swells(glm::ivec2 size, double mean, double swing) {
    return heights_from(
        size, [=](int x, int y) { return mean + (swing * std::sin((x / 40.0) + 1) * std::cos(y / 55.0)); });
}

} // namespace

TEST(WebTiles, JapansEncodingIsToldFromTerrainRgb) {
    const Folder folder;
    // Sea and land below it, a high mountain, and hills whose colours Terrain-RGB could give too.
    for (const Grid<float>& truth : {with_voids(swells({256, 256}, 20, 30), 1), swells({256, 256}, 2500, 900),
                                     swells({256, 256}, 800, 500), swells({256, 256}, 40, 10)}) {
        EXPECT_LT(
            largest_difference(cells_of(write_tile(folder, "12/3620/1610.png", Encoding::Gsi, truth)), truth),
            0.006);
    }
    const std::string file = folder / "12/3620/1610.png";
    EXPECT_EQ(cured(*dem_of({file})).encoding, Encoding::TerrainRgb);

    const Grid<float> truth = swells({256, 256}, 800, 500);
    const auto dem = dem_of({write_tile(folder, "12/3620/1610.png", Encoding::TerrainRgb, truth)});
    EXPECT_LT(largest_difference(cells_of(*dem), truth), 0.06);
    EXPECT_EQ(warnings_of(*dem), "");
}

TEST(WebTiles, EncodedVoidsAreVoids) {
    const Folder folder;
    const Grid<float> truth = with_voids(swells({256, 256}, 900, 700), 2);
    for (const Encoding encoding : {Encoding::TerrainRgb, Encoding::Terrarium}) {
        EXPECT_LT(largest_difference(cells_of(write_tile(folder, "a.png", encoding, truth)), truth), 0.06);
    }
}

TEST(WebTiles, RowsMayCountFromTheSouthAndOnlyTheFinestZoomCounts) {
    const Grid<float> truth = swells({256, 512}, 900, 700);
    for (const bool tms : {false, true}) {
        const Folder folder;
        for (const int row : {0, 1}) {
            write_tile(folder, fmt::format("11/1060/{}.png", tms ? 2047 - 720 - row : 720 + row),
                       Encoding::Terrarium, truth.crop({{0, 256 * row}, {256, 256 * (row + 1)}}));
        }
        write_tile(folder, fmt::format("8/132/{}.png", tms ? 255 - 90 : 90), Encoding::Terrarium,
                   swells({256, 256}, 100, 90));
        const auto dem = dem_of({folder / ""});
        EXPECT_LT(largest_difference(cells_of(*dem), truth), 0.004);
        EXPECT_NEAR(dem->georeference.centre().y, 20037508.34 * (1 - (721 / 1024.0)), 1);
        EXPECT_EQ(warnings_of(*dem).find("TMS") != std::string::npos, tms);
    }
}

TEST(Bands, HeightsMayFollowTheColours) {
    const Folder folder;
    const Grid<float> truth = hills({40, 30});
    const std::string colour =
        write_raster(folder / "c.tif", heights_from({40, 30}, [](int x, int) { return 6 * x; }), utm(30));
    run({"gdalbuildvrt", "-separate", folder / "a.vrt", colour, colour, colour, colour,
         write_raster(folder / "z.tif", truth, utm(30))});
    run({"gdal_translate", "-ot", "UInt16", "-co", "PHOTOMETRIC=RGB", folder / "a.vrt", folder / "a.tif"});
    EXPECT_EQ(cells_of(folder / "a.vrt"), truth);
    EXPECT_EQ(cells_of(folder / "a.tif"), truth);
}

TEST(UndeclaredVoids, AMarkerThatNoGroundComesNearIsAVoidInAFileOfAnySize) {
    const Folder folder;
    for (const glm::ivec2 size : {glm::ivec2(200, 150), glm::ivec2(2400, 2100)}) {
        const Grid<float> whole = swells(size, 2000, 300);
        Grid<float> lone = whole;
        lone(77, 33) = kVoid;
        const Grid<float> collared =
            heights_from(size, [&](int x, int y) { return x + (3 * y) < size.x ? kVoid : whole(x, y); });
        for (const auto& [marker, truth] :
             {std::pair(0.0F, collared), {-999.0F, lone}, {9999.0F, collared}}) {
            Grid<float> stored = truth;
            std::ranges::replace_if(stored.cells(), is_void, marker);
            const Paths files{write_raster(folder / "a.tif", stored, utm(30))};
            const auto dem = load_dem({files}, {.budget = MemoryBudget::of(64)});
            EXPECT_EQ(largest_difference(cells_of(*dem), truth), 0) << marker << " " << size.x;
            EXPECT_EQ(cured(*dem).nodata, kNoNodata);
        }
    }
}

TEST(UndeclaredVoids, ASeaAndFlatRoofsStayAndAWallRoundLowlandIsOnlyDoubted) {
    const Folder folder;
    const auto open = [&](const Grid<float>& heights) {
        return dem_of({write_raster(folder / "a.tif", heights, utm(30))});
    };
    const Grid<float> land = swells({200, 150}, 100, 300);
    for (const Grid<float>&real :
         {heights_from({200, 150}, [&](int x, int y) { return std::max(land(x, y), 0.0F); }),
          heights_from({200, 150},
                       [](int x, int y) { return x % 40 < 25 && y % 40 < 25 ? 20 + (x / 40) : 0; })}) {
        EXPECT_EQ(cells_of(*open(real)), real);
        EXPECT_EQ(warnings_of(*open(real)), "");
    }
    const Grid<float> walled =
        heights_from({200, 150}, [](int x, int y) { return x < 30 ? 0 : 1 + ((199 - x) * 4) + (y / 100.0); });
    EXPECT_EQ(cells_of(*open(walled)), walled);
    EXPECT_EQ(cured(*open(walled)).nodata, 0);
}

TEST(UndeclaredVoids, AMarkerThatWasConvertedOrResampledDoesNotPassInSilence) {
    const Folder folder;
    Grid<float> stored = swells({200, 150}, 2000, 300);
    stored.paste(Grid<float>({40, 30}, -9999), {{0, 0}, {40, 30}}, {70, 50});
    EXPECT_NEAR(dem_of({write_raster(folder / "a.tif", scaled(stored, 0.3048), utm(30))})
                    ->pyramid->stats()
                    .valid_fraction,
                0.96, 1e-9);

    const std::string file = write_raster(folder / "b.tif", stored, utm(30));
    EXPECT_EQ(warnings_of(*dem_of({file})), "");
    for (const char* method : {"bilinear", "cubic"}) {
        ASSERT_EQ(
            run({"gdalwarp", "-overwrite", "-r", method, "-tr", "41", "41", file, folder / "c.tif"}).status,
            0);
        EXPECT_THAT(warnings_of(*dem_of({folder / "c.tif"})), HasSubstr("-9999")) << method;
    }
}

TEST(WebTiles, LowlandWithNoPlaceIsStillDecodedAndAnUnknownPackingIsDoubted) {
    const Folder folder;
    const Grid<float> truth = swells({256, 256}, 300, 100);
    EXPECT_LT(largest_difference(cells_of(write_tile(folder, "a.png", Encoding::Gsi, truth)), truth), 0.006);
    const Image two_bytes = image_from({256, 256}, [&](int x, int y) {
        const int code = 100 * truth(x, y);
        return Rgba(code >> 8, code & 255, 0, 255);
    });
    EXPECT_THAT(warnings_of(*dem_of({write_image(folder / "b.png", two_bytes)})), HasSubstr("not known"));
}

} // namespace relievo::test
