// Units, places, voids, overrides and repairs.
#include "export/heightmap.hpp"
#include "io/heights/open_dem.hpp"
#include "scene/options/overrides.hpp"
#include "support/property.hpp"
#include "support/reading.hpp"
#include "terrain/fixed_grid.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace relievo::test {
namespace {

using testing::HasSubstr;

glm::dvec2 cell_m(const Folder& folder, const std::array<double, 6>& transform, const std::string& crs) {
    const std::string file =
        write_raster(folder / "a.tif", Grid<float>({11, 11}, 5.0F), {.transform = transform, .crs = crs});
    return dem_of({file})->georeference.cell_m.value_or(glm::dvec2(0));
}

Grid<float> with_hole(Grid<float> heights, const CellRect& hole, float marker) {
    heights.paste(Grid<float>(hole.size(), marker), full_rect(hole.size()), hole.begin);
    return heights;
}

} // namespace

TEST(Geography, CellsAreGroundMetres) {
    const Folder folder;
    // On WGS 84 at 60 degrees, a degree of longitude is 55,800 m and one of latitude 111,412 m.
    for (const std::string crs : {"EPSG:4326", ""}) {
        const glm::dvec2 degrees = cell_m(folder, {10, 0.001, 0, 60.0055, 0, -0.001}, crs);
        EXPECT_NEAR(degrees.x, 55.800, 0.002);
        EXPECT_NEAR(degrees.y, 111.412, 0.002);
    }
    EXPECT_NEAR(cell_m(folder, {0, 100, 0, 8400288, 0, -100}, "EPSG:3857").x, 50.13, 0.02);
    EXPECT_NEAR(cell_m(folder, {500000, 30, 0, 5e6, 0, -20}, "EPSG:32632").y, 20 / 0.9996, 0.001);
    EXPECT_NEAR(cell_m(folder, {328083, 10, 0, 1.8e6, 0, -10}, "EPSG:2965").x, 3.048, 0.001);
}

TEST(Geography, HeightsAreMetresAndVoidsAreHoles) {
    const Folder folder;
    Grid<float> stored({4, 3}, 1000.0F);
    stored(1, 0) = kVoid;
    stored(2, 2) = -32768;
    const Grid<float> cells = cells_of(write_raster(folder / "feet.tif", stored,
                                                    {.type = "Int16",
                                                     .transform = {{328083, 10, 0, 1.8e6, 0, -10}},
                                                     .crs = "EPSG:2965",
                                                     .nodata = -9999,
                                                     .scale = 0.1}));
    EXPECT_NEAR(cells(0, 0), 30.48006, 1e-4);
    EXPECT_TRUE(is_void(cells(1, 0)));
    EXPECT_TRUE(is_void(cells(2, 2)));
    EXPECT_EQ(count_voids(cells.cells()), 2);
}

TEST(Geography, ASouthUpFileIsTurnedNorthUp) {
    const Folder folder;
    const Grid<float> north_up = rough_heights({30, 20}, 1);
    const OpenedDem dem = open_dem({write_raster(folder / "a.tif", mirrored(north_up, false, true),
                                                 {.transform = {{1000, 10, 0, 2000, 0, 10}}})},
                                   {}, LoadOptions().budget);
    const CellRect window{{3, 2}, {11, 9}};
    EXPECT_EQ(dem.heights->read(0, window), north_up.crop(window));
    EXPECT_EQ(dem.georeference.to_map({0, 0}), glm::dvec2(1005, 2195));
}

TEST(Geography, AnSrtmTileIsPlacedByItsName) {
    const Folder folder;
    std::string bytes(2884802, '\0');
    bytes.replace(0, 4, "BM\x80\0", 4); // 16,973 m, which also starts a BMP; and a void.
    const OpenedDem dem = open_dem({write_file(folder / "n46w122.HGT", bytes)}, {}, LoadOptions().budget);
    const Grid<float> corner = dem.heights->read(0, {{0, 0}, {2, 1}});
    EXPECT_EQ(corner(0, 0), 16973);
    EXPECT_TRUE(is_void(corner(1, 0)));
    EXPECT_NEAR(dem.georeference.to_map({0, 0}).x, -122, 1e-9);
    EXPECT_NEAR(dem.georeference.to_map({0, 0}).y, 47, 1e-9);
}

TEST(Geography, WithNoGeoreferencingOnlyUnitFloatsAreAHeightmap) {
    const Folder folder;
    const auto kind = [&](float value, const std::string& type) {
        return dem_of({write_raster(folder / "a.tif", Grid<float>({4, 4}, value), {.type = type})})->kind;
    };
    EXPECT_EQ(kind(0.7F, "Float32"), HeightKind::Heightmap);
    EXPECT_EQ(kind(700, "UInt16"), HeightKind::Heightmap);
    EXPECT_EQ(kind(700, "Float32"), HeightKind::Measured);
    EXPECT_EQ(kind(1, "Int16"), HeightKind::Measured);
}

TEST(Geography, OtherPlanetsHaveTheirOwnDegrees) {
    const Folder folder;
    EXPECT_NEAR(cell_m(folder, {0, 0.01, 0, 0.055, 0, -0.01}, "+proj=longlat +R=1737400").x, 303.23, 0.01);
    EXPECT_NEAR(cell_m(folder, {0, 0.05, 0, 0.55, 0, -0.05}, "").x, 0.05, 1e-9)
        << "a local scan, not degrees";
}

TEST(Geography, AWorldFileAndAPrjPlaceAPicture) {
    const Folder folder;
    const std::string file =
        write_raster(folder / "a.png", hills({20, 10}), {.driver = "PNG", .type = "UInt16"});
    write_file(folder / "a.PGW", "10\r\n0\r\n0\r\n-10\r\n328088\r\n1799995\r\n");
    write_file(folder / "a.prj", run({"gdalsrsinfo", "--single-line", "-o", "wkt_esri", "EPSG:2965"}).out);
    const auto dem = dem_of({file});
    EXPECT_EQ(dem->georeference.origin, glm::dvec2(328088, 1799995));
    EXPECT_NEAR(dem->georeference.cell_m->x, 3.048, 0.001);
    EXPECT_NEAR(cells_of(*dem)(3, 4), hills({20, 10})(3, 4) * kSurveyFoot, 1e-3);
    EXPECT_THAT(text_of(dem->notes), HasSubstr("Heights assumed to be in feet, like the map units"));
}

TEST(Geography, AVerticalCrsOrTheUserOverrulesTheMapUnits) {
    const Folder folder;
    const auto height = [&](const std::string& crs, const DemImport& import) {
        return cells_of(write_raster(folder / "a.tif", Grid<float>({4, 4}, 100.0F),
                                     {.transform = {{328083, 10, 0, 1.8e6, 0, -10}}, .crs = crs}),
                        import)(0, 0);
    };
    EXPECT_FLOAT_EQ(height("EPSG:2965+5703", {}), 100);
    EXPECT_FLOAT_EQ(height("EPSG:26916+5715", {}), -100);
    EXPECT_FLOAT_EQ(height("EPSG:26916+6360", {}), 100 * kSurveyFoot);
    EXPECT_FLOAT_EQ(height("EPSG:2965", {.unit_m = 1, .depths = true}), -100);
    EXPECT_FLOAT_EQ(height("EPSG:26916", {.crs = "EPSG:2965"}), 100 * kSurveyFoot);
}

TEST(Geography, ARotatedGridIsShownNorthUp) {
    const Folder folder;
    const auto plane = [](glm::dvec2 map) { return (0.3 * (map.x - 1000)) + (0.1 * (map.y - 2000)); };
    for (const double angle : {0.5, std::numbers::pi / 2, 3.0}) {
        const glm::dmat2 step(10 * std::cos(angle), 10 * std::sin(angle), 20 * std::sin(angle),
                              -20 * std::cos(angle));
        const Grid<float> stored = heights_from({60, 30}, [&](int x, int y) {
            return plane(glm::dvec2(1000, 2000) + step * glm::dvec2(x + 0.5, y + 0.5));
        });
        const std::string file =
            write_raster(folder / "a.tif", stored,
                         {.transform = {{1000, step[0].x, step[1].x, 2000, step[0].y, step[1].y}}});
        EXPECT_EQ(cells_of(file), stored) << "info has the file's own cells";

        const auto dem = dem_of({file}, {}, true);
        const Grid<float> shown = cells_of(*dem);
        const glm::dvec2 cell = *dem->georeference.cell_m;
        EXPECT_NEAR(dem->pyramid->stats().valid_fraction * area(dem->size) * cell.x * cell.y, 600 * 600,
                    4000);
        const glm::ivec2 middle = dem->size / 2;
        EXPECT_NEAR(shown[middle], plane(dem->georeference.to_map(CellPoint(middle))), 1e-3);
        EXPECT_NEAR(shown(middle.x + 1, middle.y) - shown[middle], 0.3 * cell.x, 1e-3);
        EXPECT_NEAR(shown(middle.x, middle.y - 1) - shown[middle], 0.1 * cell.y, 1e-3);
    }
}

TEST(Geography, ACellSizeAndARangeMakeAHeightmapMeasured) {
    const Folder folder;
    const std::string file =
        write_heightmap(folder / "a.png", heights_from({11, 6}, [](int x, int) { return 0.2 + (x * 0.06); }));
    const auto dem = dem_of({file}, {.cell_m = {{20, 30}}, .elevation_range = {{100, 1100}}});
    EXPECT_EQ(dem->kind, HeightKind::Measured);
    EXPECT_NEAR(dem->pyramid->stats().range.low, 300, 0.01);
    const Box bounds = place(*dem, {.size = 200}).bounds();
    EXPECT_LT(glm::distance(bounds.high - bounds.low, glm::dvec3(200, 600, 150)), 0.02);

    const auto grey =
        dem_of({write_raster(folder / "a.tif", hills({20, 20}), utm(30))}, {.kind = HeightKind::Heightmap});
    EXPECT_NEAR(grey->pyramid->stats().range.low, 0, 1e-6);
    EXPECT_NEAR(grey->pyramid->stats().range.high, 1, 1e-6);
}

TEST(Voids, UndeclaredMarkersAreHolesUnlessTheUserSaysNot) {
    const Folder folder;
    const CellRect hole{{5, 3}, {12, 9}};
    for (const float marker : {-9999.0F, -32767.0F, -32768.0F, 32767.0F, -9999.9F, -9999999.0F, 1e6F, kVoid,
                               -3.4e38F, 1e30F, INFINITY}) {
        const auto dem =
            dem_of({write_raster(folder / "a.tif", with_hole(hills({30, 20}), hole, marker), utm(30))});
        EXPECT_EQ(largest_difference(cells_of(*dem), with_hole(hills({30, 20}), hole, kVoid)), 0) << marker;
        EXPECT_DOUBLE_EQ(dem->pyramid->stats().valid_fraction, 1 - (42.0 / 600));
    }
    const std::string file = write_raster(
        folder / "a.tif", with_hole(with_hole(hills({30, 20}), hole, -9999), {{0, 0}, {1, 1}}, 0), utm(30));
    EXPECT_THAT(text_of(dem_of({file})->notes), HasSubstr("-9999 is assumed to mark voids"));
    EXPECT_EQ(count_voids(cells_of(file, {.nodata = kNoNodata}).cells()), 0);
    EXPECT_EQ(count_voids(cells_of(file, {.nodata = 0}).cells()), 1);
}

TEST(Voids, ATrenchKeepsItsDepth) {
    const Folder folder;
    const Grid<float> trench =
        heights_from({80, 20}, [](int x, int) { return std::max(-9999, -10400 + (200 * std::abs(x - 40))); });
    const CellRect hole{{0, 0}, {4, 4}};
    EXPECT_EQ(largest_difference(
                  cells_of(write_raster(folder / "a.tif", with_hole(trench, hole, -32768), utm(500))),
                  with_hole(trench, hole, kVoid)),
              0);
}

TEST(Voids, OverviewsThatBlendUndeclaredOnesAreNotUsed) {
    const Folder folder;
    Format format = utm(10);
    format.overviews = true;
    const std::string file = write_raster(
        folder / "a.tif", with_hole(hills({1600, 1600}), {{101, 101}, {333, 333}}, -9999), format);
    EXPECT_GE(
        load_terrain({.dem = {{file}}}, {.budget = {.heights = 1'000'000}}).dem->pyramid->stats().range.low,
        200);
}

TEST(Repairs, FillingSpansAVoidAndChangesNothingElse) {
    const Folder folder;
    const Grid<float> plane = heights_from({200, 150}, [](int x, int y) { return 500 + x + (2 * y); });
    const CellRect hole{{70, 40}, {120, 100}};
    const auto dem = dem_of({write_raster(folder / "a.tif", with_hole(plane, hole, kVoid), utm(30))},
                            {.fill_voids = true}, true);
    EXPECT_LT(largest_difference(cells_of(*dem), plane), 4) << "of the 170 that the void spans";
    EXPECT_EQ(largest_difference(with_hole(cells_of(*dem), hole, 0), with_hole(plane, hole, 0)), 0);
    EXPECT_TRUE(is_void(dem->cell_at({0.5, 0.5})));
}

TEST(Repairs, SmoothingRemovesTerracesWithinHalfALevel) {
    const Folder folder;
    const auto dome = [](int x, int y) {
        return 40 + (30 * std::exp(-(std::pow(x - 90, 2) + std::pow(y - 70, 2)) / 9000));
    };
    const Grid<float> levels = heights_from({200, 150}, [&](int x, int y) { return std::round(dome(x, y)); });
    const std::string file = write_raster(folder / "a.png", levels, {.driver = "PNG", .type = "Byte"});
    const auto slope_error = [&](const Grid<float>& greys) {
        double total = 0;
        for (int i = 0; i < 199 * 150; ++i) {
            const int x = i % 199;
            const int y = i / 199;
            total += std::abs((255 * (greys(x + 1, y) - greys(x, y))) - (dome(x + 1, y) - dome(x, y)));
        }
        return total;
    };
    const Grid<float> stored = cells_of(file);
    const auto dem = dem_of({file}, {}, true);
    EXPECT_LE(largest_difference(cells_of(*dem), stored), 0.5 / 255);
    EXPECT_LT(slope_error(cells_of(*dem)), slope_error(stored) / 8);
    EXPECT_THAT(text_of(dem->notes), HasSubstr("Only 27 height levels"));

    EXPECT_EQ(cells_of(*dem_of({file}, {.smooth_terraces = false}, true)), stored);
    EXPECT_EQ(sample_fixed_grid(*dem, 20, Sampling::Nearest),
              sample_fixed_grid(*dem_of({file}), 20, Sampling::Nearest));
    EXPECT_NE(sample_fixed_grid(*dem_of({file}, {.smooth_terraces = true}, true), 20, Sampling::Nearest),
              sample_fixed_grid(*dem, 20, Sampling::Nearest));
}

TEST(Repairs, GiveTheSameHeightsWhateverWindowIsRead) {
    const Folder folder;
    Format format = utm(30);
    format.type = "Int16";
    format.nodata = -9999;
    const Grid<float> rough = with_voids(rough_heights({700, 500}, 3), 3);
    const std::string file = write_raster(
        folder / "a.tif", heights_from({700, 500}, [&](int x, int y) { return 60 * rough(x, y); }), format);
    for (const DemImport& import : {DemImport{.fill_voids = true}, DemImport{.smooth_terraces = true}}) {
        const Grid<float> in_memory = cells_of(*dem_of({file}, import, true));
        const auto streamed = load_terrain({.dem = {{file}, import}}, {.budget = {.heights = 200'000}}).dem;
        for_all(20, [&] {
            const glm::ivec2 begin(any_int(0, 650), any_int(0, 450));
            const CellRect window{begin, begin + any_int(1, 50)};
            RC_ASSERT(
                largest_difference(streamed->pyramid->source().read(0, window), in_memory.crop(window)) == 0);
        });
    }
}

TEST(Overrides, ReadBackAsTheyWereSetAndResetWithAuto) {
    for (const Override& entry : overrides()) {
        for (const std::string& value :
             entry.choices.empty() ? Words{entry.value_name.empty() ? "on" : entry.example} : entry.choices) {
            Imports imports;
            entry.set(imports, value);
            EXPECT_EQ(entry.get(imports), value) << entry.key;
            entry.set(imports, "Auto");
            EXPECT_EQ(imports, Imports()) << entry.key;
        }
    }
}

} // namespace relievo::test
