// What an output may replace, and what goes with the file that it replaces.
#include "scene/scene_file.hpp"
#include "support/fixtures.hpp"
#include "support/reading.hpp"
#include "support/system.hpp"

namespace relievo::test {

namespace fs = std::filesystem;

class Outputs : public testing::Test {
protected:
    static void expect_refused(const Words& command, const std::string& kept) {
        const std::string before = read_file(kept);
        const Outcome outcome = relievo(command);
        EXPECT_EQ(outcome.status, 1) << testing::PrintToString(command);
        EXPECT_THAT(outcome.err, testing::HasSubstr("is also an input")) << testing::PrintToString(command);
        EXPECT_EQ(read_file(kept), before);
    }

    std::string vrt_over(const std::string& name, const std::string& source) {
        EXPECT_EQ(run({"gdalbuildvrt", folder / name, source}).status, 0);
        return folder / name;
    }

    Folder folder;
    const std::string tile = write_raster(folder / "tile.tif", hills({40, 30}), utm(30));
};

TEST_F(Outputs, NeverReplaceASourceOfAVrtAtAnyDepth) {
    const std::string inner = vrt_over("inner.vrt", tile);
    const std::string outer = vrt_over("outer.vrt", inner);
    const std::string wrapped =
        write_file(folder / "wrapped.vrt", replaced(read_file(inner), "relativeToVRT=\"1\">tile.tif",
                                                    "relativeToVRT=\"0\">GTIFF_DIR:1:" + tile));
    for (const std::string& dem : {inner, outer, wrapped}) {
        expect_refused({"export", dem, "-o", tile}, tile);
    }
    expect_refused({"render", outer, "-o", tile}, tile);
    expect_refused({"viewshed", outer, "--at", "500100,4999900", "-o", tile}, tile);
    expect_refused({"export", write_raster(folder / "other.tif", hills({9, 9}), utm(30)), "--texture", outer,
                    "-o", tile},
                   tile);
}

TEST_F(Outputs, NeverReplaceAnInputThroughALink) {
    fs::create_symlink(tile, folder / "soft.tif");
    fs::create_hard_link(tile, folder / "hard.tif");
    fs::create_directory_symlink(folder / "", folder / "again");
    const std::string vrt = vrt_over("all.vrt", tile);
    for (const char* name : {"soft.tif", "hard.tif", "again/tile.tif"}) {
        expect_refused({"export", vrt, "-o", folder / name}, tile);
    }

    const Folder links;
    fs::create_symlink(tile, links / "west.tif");
    expect_refused({"export", links / "", "-o", tile}, tile);

    fs::create_symlink(tile, folder / "a.relievo");
    EXPECT_THROW(write_scene({}, folder / "a.relievo"), FileError);
}

TEST_F(Outputs, NeverReplaceASidecarAnOverlayOrACoordinateSystem) {
    const std::string track =
        write_file(folder / "track.geojson",
                   R"({"type": "LineString", "coordinates": [[500100, 4999900], [500500, 4999500]]})");
    fs::create_symlink(track, folder / "track.csv");
    expect_refused({"profile", tile, "--track", track, "-o", folder / "track.csv"}, track);
    expect_refused(
        {"profile", tile, track, "--path", "500100,4999900,500500,4999500", "-o", folder / "track.csv"},
        track);

    ASSERT_EQ(run({"gdaladdo", "-ro", tile, "2"}).status, 0);
    fs::create_symlink(tile + ".ovr", folder / "coarse.tif");
    expect_refused({"export", tile, "-o", folder / "coarse.tif"}, tile + ".ovr");

    // As files that go with an export.
    const std::string crs =
        write_file(folder / "out-import.txt", run({"gdalsrsinfo", "-o", "wkt1", "EPSG:32633"}).out);
    expect_refused({"export", tile, "--crs", crs, "--engine", "unity", "-o", folder / "out.raw"}, crs);
    ASSERT_EQ(run({"gdal_translate", "-of", "ENVI", tile, folder / "a.r16.bin"}).status, 0);
    expect_refused({"export", folder / "a.r16.bin", "-o", folder / "a.r16"}, folder / "a.r16.hdr");

    // Replacing tile.tif would remove its overviews.
    expect_refused({"export", tile + ".ovr", "-o", tile}, tile + ".ovr");
}

TEST_F(Outputs, TakeTheirStaleSidecarsWithThem) {
    const std::string flat = write_raster(folder / "flat.tif", Grid<float>({40, 30}, 77), utm(30));
    for (const Words& command : {Words{"export", flat},
                                 {"render", flat, "--resolution", "40x30"},
                                 {"viewshed", flat, "--at", "500100,4999900"}}) {
        const Folder out;
        const std::string old = write_raster(out / "old.tif", hills({40, 30}), utm(30));
        ASSERT_EQ(run({"gdaladdo", "-ro", old, "2"}).status, 0);
        write_raster(old + ".msk", Grid<float>({40, 30}, 0), {.type = "Byte"});
        write_file(old + ".aux.xml", "<PAMDataset><SRS>EPSG:4326</SRS></PAMDataset>");
        write_file(out / "old.TFW", "1\n0\n0\n-1\n0\n0\n");
        write_file(out / "old.tif.notes", "mine");

        ASSERT_EQ(relievo(command + Words{"-o", old}).status, 0);
        EXPECT_THAT(out.names(), testing::UnorderedElementsAre("old.tif", "old.tif.notes"));
        EXPECT_THAT(
            run({"gdalinfo", old}).out,
            testing::AllOf(testing::HasSubstr("UTM zone"), testing::Not(testing::HasSubstr("Overviews"))));
    }
}

TEST_F(Outputs, LeaveASidecarThatAnotherRasterSharesOrWhoseFileStays) {
    const std::string world = write_file(folder / "tile.wld", "1\n0\n0\n-1\n0\n0\n");
    ASSERT_EQ(relievo({"export", tile, "-o", folder / "tile.png"}).status, 0);
    EXPECT_TRUE(fs::exists(world));

    const std::string metadata = write_file(folder / "tile.png.aux.xml", "<PAMDataset/>");
    EXPECT_EQ(relievo({"export", folder / "missing.tif", "-o", folder / "tile.png"}).status, 1);
    EXPECT_TRUE(fs::exists(metadata));
}

TEST_F(Outputs, TellAStaleSidecarFromTheUsersOwnFileByItsContent) {
    const Folder out;
    write_file(out / "a.wld", "1\n0\n0\n-1\n0\n0\n");
    write_file(out / "a.tab",
               "!table\n!version 300\n\nDefinition Table\n  File \"a.png\"\n  Type \"RASTER\"\n");
    write_file(out / "b.tab", "x\ty\n1\t2\n");
    write_file(out / "b.aux", "\\relax\n");
    for (const char* name : {"a.png", "b.png"}) {
        ASSERT_EQ(relievo({"export", tile, "-o", out / name}).status, 0);
    }
    EXPECT_THAT(out.names(), testing::UnorderedElementsAre("a.png", "b.png", "b.tab", "b.aux"));
}

} // namespace relievo::test
