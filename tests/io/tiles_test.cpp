// Several DEM tiles as one terrain.
#include "io/heights/open_dem.hpp"
#include "support/reading.hpp"

#include <fmt/format.h>

namespace relievo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// For a tile whose outer corner is `corner` metres east and south of that of utm().
Format tile_at(glm::dvec2 corner, double cell_m, const std::string& type = "Float32") {
    Format format = utm(cell_m);
    format.transform->at(0) += corner.x;
    format.transform->at(3) -= corner.y;
    format.type = type;
    return format;
}

double tilted(glm::dvec2 map) {
    return 300 + (0.1 * (map.x - 500000)) + (0.05 * (5000000 - map.y));
}

std::string write_tilted(const std::string& file, glm::dvec2 corner, double cell_m, glm::ivec2 size,
                         bool overviews = false) {
    Format format = tile_at(corner, cell_m);
    format.overviews = overviews;
    const glm::dvec2 origin(500000 + corner.x, 5000000 - corner.y);
    return write_raster(
        file,
        heights_from(size,
                     [&](int x, int y) { return tilted(origin + cell_m * glm::dvec2(x + 0.5, -y - 0.5)); }),
        format);
}

Grid<float> tilted_on(const Dem& dem) {
    return heights_from(dem.size,
                        [&](int x, int y) { return tilted(dem.georeference.to_map(CellPoint(x, y))); });
}

} // namespace

TEST(Tiles, OfDifferentTypesAndNodataThatOverlapGiveBackTheWhole) {
    const Folder folder;
    const Grid<float> truth = hills({100, 80});
    const auto cut = [&](const std::string& name, const CellRect& rect, const std::string& driver,
                         const std::string& type, double nodata) {
        Format format = tile_at(30.0 * glm::dvec2(rect.begin), 30, type);
        format.driver = driver;
        format.options.clear();
        format.nodata = nodata;
        Grid<float> part = truth.crop(rect);
        part(0, 5) = rect.begin.x > 0 ? kVoid : part(0, 5); // Where the tile to the west has a height.
        write_raster(folder / name, part, format);
    };
    cut("a.tif", {{0, 0}, {55, 40}}, "GTiff", "Int16", -32768);
    cut("b.asc", {{50, 0}, {100, 40}}, "AAIGrid", "Int32", -9999);
    cut("c.bil", {{0, 40}, {51, 80}}, "EHdr", "Float32", -1);
    cut("d.tif", {{50, 40}, {100, 80}}, "GTiff", "UInt16", 0);
    const auto dem = dem_of({folder / ""});
    EXPECT_EQ(largest_difference(cells_of(*dem), truth), 0);
    EXPECT_EQ(dem->georeference.origin, glm::dvec2(500015, 4999985));
    EXPECT_THAT(relievo({"info", folder / ""}).out,
                AllOf(HasSubstr("100 x 80"), HasSubstr("4 tiles joined"), Not(HasSubstr("left out"))));
}

TEST(Tiles, OfDifferentResolutionsAndPhasesMeetWithNoSeam) {
    const Folder folder;
    const auto dem = dem_of({write_tilted(folder / "a.tif", {0, 0}, 30, {20, 30}),
                             write_tilted(folder / "b.tif", {600, 0}, 10, {50, 90}),
                             write_tilted(folder / "c.tif", {1097, 0}, 45, {10, 20})});
    EXPECT_EQ(dem->size, glm::ivec2(155, 90));
    EXPECT_LT(largest_difference(cells_of(*dem), tilted_on(*dem)), 1e-3);
}

TEST(Tiles, TheFinestWinsAnOverlapAndAnotherCrsIsReprojected) {
    const Folder folder;
    const std::string coarse = write_tilted(folder / "a.tif", {0, 0}, 30, {60, 60});
    ASSERT_EQ(run({"gdalwarp", "-t_srs", "EPSG:4326", "-r", "bilinear", "-dstnodata", "-9999", coarse,
                   folder / "degrees.tif"})
                  .status,
              0);
    const std::string fine =
        write_raster(folder / "fine.tif", Grid<float>({10, 10}, 7.0F), tile_at({300, 300}, 10));
    const auto dem = dem_of({fine, folder / "degrees.tif"});
    const auto height_at = [&](glm::dvec2 map) {
        return dem->cell_at(dem->georeference.uv_of(MapPoint(map)));
    };
    ASSERT_EQ(dem->georeference.crs, "EPSG:32632");
    EXPECT_EQ(height_at({500355, 4999645}), 7);
    EXPECT_NEAR(height_at({501205, 4999005}), tilted({501205, 4999005}), 0.05);
}

TEST(Tiles, AnotherLayerIsNotATileAndACliffAtAnEdgeMakesNoPit) {
    const Folder folder;
    write_raster(folder / "a_dem.tif", heights_from({20, 20}, [](int x, int) { return x == 19 ? 0 : 900; }),
                 tile_at({0, 0}, 30));
    write_raster(folder / "a_num.tif", Grid<float>({20, 20}, 5.0F), tile_at({0, 0}, 30));
    write_raster(folder / "b_dem.tif", Grid<float>({60, 60}, 100.0F), tile_at({600, 0}, 10));
    const auto dem = dem_of({folder / ""});
    EXPECT_EQ(dem->pyramid->stats().range, (HeightRange{0, 900}));
    EXPECT_THAT(text_of(dem->notes), HasSubstr("a_num.tif is left out"));
}

TEST(Tiles, JoinAcrossTheDateLine) {
    const Folder folder;
    const auto tile = [&](const std::string& name, double west) {
        return write_raster(folder / name, hills({10, 10}),
                            {.transform = {{west, 0.1, 0, -16, 0, -0.1}}, .crs = "EPSG:4326"});
    };
    const Paths files{tile("a.tif", 179), tile("b.tif", -180)};
    EXPECT_EQ(cells_of(*dem_of(files)).crop({{10, 0}, {20, 10}}), hills({10, 10}));
    EXPECT_THAT(relievo({"info", files[0].string(), files[1].string(), "--at", "-179.65,-16.45"}).out,
                HasSubstr(fmt::format(" {:.1f} m\n", hills({10, 10})(3, 4))));
}

TEST(Tiles, WithOverviewsAreNotScanned) {
    const Folder folder;
    const Paths files{write_tilted(folder / "a.tif", {0, 0}, 2, {1000, 1500}, true),
                      write_tilted(folder / "b.tif", {2000, 0}, 2, {900, 1500}, true)};
    const auto dem = load_terrain({.dem = {files}}, {.budget = {.heights = 500'000}}).dem;
    EXPECT_FALSE(dem->pyramid->stats().exact);
    const Grid<float> level = dem->pyramid->read(2, {{200, 100}, {300, 101}}).heights;
    EXPECT_LT(largest_difference(level, heights_from({100, 1},
                                                     [&](int x, int) {
                                                         return tilted(dem->georeference.to_map(
                                                             CellPoint(4 * (200 + x), 400)));
                                                     })),
              0.15);
}

TEST(Tiles, EachThatCannotBeUsedIsNamed) {
    const Folder folder;
    write_tilted(folder / "a.tif", {0, 0}, 30, {20, 20});
    write_tilted(folder / "b.tif", {600, 0}, 30, {20, 20});
    const std::string whole_tile = read_file(write_tilted(folder / "cut.tif", {0, 600}, 30, {20, 20}));
    write_file(folder / "cut.tif", whole_tile.substr(0, whole_tile.size() / 2));
    write_tilted(folder / "far.tif", {200000, 0}, 30, {20, 20});
    write_raster(folder / "nowhere.tif", hills({20, 20}), {});
    write_file(folder / "empty.tif", "");
    const Outcome outcome = relievo({"info", folder / ""});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("40 x 20"),
                                   HasSubstr("cut.tif is left out: the file is damaged or cut short"),
                                   HasSubstr("far.tif is left out: it lies far"),
                                   HasSubstr("nowhere.tif is left out: it has no georef"),
                                   HasSubstr("empty.tif is left out: the file is empty")));
}

TEST(Tiles, AFewFarApartDoNotMakeAVastGrid) {
    const Folder folder;
    Paths tiles;
    // Each pair is just near enough to those within it not to be left out.
    for (const int metres : {0, 500, -500, 8000, -8000, 120'000, -120'000}) {
        const Format format{.transform = {{5e5 + metres, 1, 0, 5e6 - metres, 0, -1}}, .crs = "EPSG:32632"};
        tiles.emplace_back(write_raster(folder / fmt::format("at{}.tif", metres), hills({64, 64}), format));
    }
    const OpenedDem dem = open_dem(tiles, {}, LoadOptions().budget);
    EXPECT_LE(area(dem.georeference.size), 400'000'000);
    EXPECT_THAT(text_of(dem.notes), testing::HasSubstr("far apart"));
}

TEST(Tiles, MoreThanTheOpenFileLimitWork) {
    const Folder folder;
    for (int i = 0; i < 300; ++i) {
        write_tilted(folder / fmt::format("{}.tif", i), 120.0 * glm::dvec2(glm::ivec2(i % 20, i / 20)), 30,
                     {4, 4});
    }
    const Outcome outcome = run({"prlimit", "--nofile=128", RELIEVO_PROGRAM, "info", folder / ""});
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("80 x 60"), HasSubstr("100.00%"))) << outcome.err;
}

} // namespace relievo::test
