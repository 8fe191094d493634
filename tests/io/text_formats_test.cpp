// ASCII grids and tables of points, as people save them.
#include "support/reading.hpp"

#include <fmt/format.h>

#include <numbers>
#include <numeric>
#include <random>

namespace relievo::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string& ascii_grid() {
    static const std::string text =
        "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 2.5\nNODATA_value -1\n"
        "1.5 1200.25 3\n-1 -5.125 6\n";
    return text;
}

/// A row for each cell of `heights`, which are 10 apart from (5000, 80000), in random order.
std::string table(const Grid<float>& heights, const std::string& row) {
    std::vector<int> cells(area(heights.size()));
    std::iota(cells.begin(), cells.end(), 0);
    std::ranges::shuffle(cells, std::mt19937(1));
    std::string text;
    int id = 0;
    for (const int cell : cells) {
        const glm::ivec2 at(cell % heights.columns(), cell / heights.columns());
        text += is_void(heights[at]) ? ""
                                     : fmt::format(fmt::runtime(row), 5000 + (10 * at.x), 80000 - (10 * at.y),
                                                   heights[at], ++id);
    }
    return text;
}

} // namespace

TEST(AsciiGrid, ReadsTheSameHoweverItIsSaved) {
    const Folder folder;
    const std::string& clean = ascii_grid();
    for (const std::string& text :
         {clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
          replaced(clean, " ", "\t"), "Survey of 2024, 3 plots\n\n" + replaced(clean, "\n", "  \n\n"),
          replaced(clean, "\\.", ","), replaced(clean, " ", ","),
          replaced(replaced(clean, "\\.", ","), " ", ";"),
          replaced(clean, "ncols 3\nnrows 2", "NROWS 2\nNCols 3"), replaced(clean, "3\n-1", "3 nan"),
          replaced(clean, "xllcorner 1000", "xllcenter 1001.25"), replaced(clean, "1200", "1,200"),
          clean.substr(0, clean.size() - 1),
          std::string("north: 2005\nsouth: 2000\neast: 1007.5\nwest: 1000\nrows: 2\ncols: 3\n1.5 1200.25 "
                      "3\n* -5.125 6")}) {
        const auto dem = dem_of({write_file(folder / "a.txt", text)});
        EXPECT_THAT(cells_of(*dem).cells(), ElementsAre(1.5, 1200.25, 3, testing::IsNan(), -5.125, 6))
            << text;
        EXPECT_EQ(dem->georeference.origin, glm::dvec2(1001.25, 2003.75)) << text;
    }
}

TEST(AsciiGrid, NamesWhatIsWrong) {
    const Folder folder;
    const auto fault = [&](const std::string& pattern, const std::string& by) {
        return refusal(write_file(folder / "a.asc", replaced(ascii_grid(), pattern, by)));
    };
    EXPECT_THAT(fault("-5.125", "12abc"), AllOf(HasSubstr("a.asc"), HasSubstr("line 8 has '12abc'")));
    EXPECT_THAT(fault(" 6\n", "\n"), HasSubstr("5 of its 3 x 2 values"));
    EXPECT_THAT(fault(" 6\n", " 6 7\n"), HasSubstr("'7' after the last"));
    EXPECT_THAT(fault("cellsize 2.5\n", ""), HasSubstr("no cellsize"));
    EXPECT_THAT(fault("nrows 2", "nrows 2000000000"), HasSubstr("limit"));
    EXPECT_THAT(fault("1.5 .*\n.*", "-1 -1 -1 -1 -1 -1"), HasSubstr("every cell is void"));
}

TEST(PointTable, AGridComesBackExactlyHoweverItIsSaved) {
    const Folder folder;
    Grid<float> truth = heights_from({30, 20}, [](int x, int y) { return 990.25 + (x * x) - y; });
    truth(7, 7) = truth(0, 0) = kVoid;
    const std::string csv = table(truth, "{0},{1},{2}\n");
    for (const std::string& text :
         {csv, table(truth, "  {0:8} {1:8} {2:9}\r\n"), "\xEF\xBB\xBFX,Y,Z\n" + csv,
          "# x y z\n" + table(truth, "{0}\t{1}\t{2}\n"),
          "Survey 2024 12 25\n,,\nEasting,Northing,Elevation\nm,m,m\n" + table(truth, "{0},{1},{2}\n,,\n"),
          "x;y;z\n" + replaced(table(truth, "{0};{1};{2}\n"), "\\.", ","),
          replaced(table(truth, "{0} {1} {2}\n"), "\\.", ","),
          "id,note,height,y,x\n" + table(truth, "{3},\"a, b\",\"{2}\",{1},{0}\n"),
          table(truth, "{3},{0},{1},{2}\n"), "x y z\n" + table(truth, "{3} {0} {1} {2}\n"),
          table(truth, "P{3} {0} {1} {2} kerb top\n"),
          "x;y;z\n" +
              replaced(replaced(table(truth, "{0};{1};{2}\n"), "\\.", ","), R"((\d)(\d{3})\b)", "$1.$2"),
          "id,x,y,z,remark\n" + table(truth, "{3},{0},{1},{2} m,\n") +
              "0,5070,79930,,\"two\nlines\"\nTotal,1,2,3,\n",
          "OBJECTID,pointid,grid_code,POINT_X,POINT_Y\n" + table(truth, "{3},{3},{2},{0},{1}\n"),
          table(truth, "{3}0,{0},{1},{2}\n"), "x,y,z\n" + csv + "5070,79930,NA\nx,y,z\n5000,80000,\n"}) {
        const auto dem = dem_of({write_file(folder / "a.csv", text)});
        EXPECT_EQ(largest_difference(cells_of(*dem), truth), 0) << text.substr(0, 120);
        EXPECT_EQ(dem->georeference.origin, glm::dvec2(5000, 80000)) << text.substr(0, 120);
    }
    EXPECT_FLOAT_EQ(cells_of(write_file(folder / "a.csv", "x,y,Depth (ft)\n" + csv))(1, 0), -991.25 * 0.3048);
    EXPECT_EQ(cells_of(write_file(folder / "a.csv", table(truth, "{2},{1},{0}\n")),
                       {.columns = {"3", "2", "1"}})(1, 0),
              991.25);
}

TEST(PointTable, RoundedDegreesInEitherOrderAreAGrid) {
    const Folder folder;
    const Grid<float> truth = hills({40, 30});
    for (const std::string header : {"lat,lon,elevation\n", ""}) {
        std::string text = header;
        for (int i = 0; i < 1200; ++i) {
            text += fmt::format("{:.5f},{:.5f},{}\n", 60 - ((i - (i % 40)) / 40.0 / 3600),
                                -122 + ((i % 40) / 3600.0), truth.cells()[i]);
        }
        const auto dem = dem_of({write_file(folder / "a.csv", text)});
        EXPECT_EQ(cells_of(*dem), truth);
        EXPECT_NEAR(dem->georeference.cell_m->x, 55800 / 3600.0, 0.02);
    }
}

TEST(PointTable, ScatteredPointsKeepTheirPlaneWithinTheirHull) {
    const Folder folder;
    const auto plane = [](glm::dvec2 at) { return 100 + (0.2 * at.x) - (0.1 * at.y); };
    for (const int count : {500, 260'000}) {
        std::mt19937 random(3);
        std::string text = "500,500,-9999\n";
        for (int i = 0; i < count; ++i) {
            const glm::dvec2 at = glm::dvec2(500) + 500 * std::sqrt((random() % 100000) / 1e5) *
                                                        glm::dvec2(std::cos(i), std::sin(i));
            text += fmt::format("{:.4f},{:.4f},{:.4f}\n", at.x, at.y, plane(at));
        }
        const auto dem = dem_of({write_file(folder / "a.xyz", text)});
        const Grid<float> cells = cells_of(*dem);
        const Grid<float> truth = heights_from(dem->size, [&](int x, int y) {
            return is_void(cells(x, y)) ? kVoid : plane(dem->georeference.to_map(CellPoint(x, y)));
        });
        // A cell's mean stands for its centre, which is up to half a cell from its points.
        EXPECT_LT(largest_difference(cells, truth),
                  count == 500 ? 0.001 : 0.15 * dem->georeference.cell_m->x);
        EXPECT_NEAR(dem->pyramid->stats().valid_fraction, std::numbers::pi / 4, 0.04);
    }
}

TEST(PointTable, NamesWhatIsWrongOrAmbiguous) {
    const Folder folder;
    EXPECT_THAT(refusal(write_file(folder / "totals.csv", "x,y,z\nTotal,6,7\n")),
                testing::HasSubstr("totals.csv"));
    const auto fault = [&](const std::string& text, const DemImport& import = {}) {
        return refusal(write_file(folder / "a.xyz", text), import);
    };
    const std::string rows = "0 0 1\n10 0 2\n0 10 3\n";
    EXPECT_THAT(fault("x y z\n" + rows + "1 a 1\n2 b 2\n3 c 3\n4 d 4\n"),
                AllOf(HasSubstr("a.xyz"), HasSubstr("line 5, '1 a 1'")));
    EXPECT_THAT(fault(rows + "10 1"), HasSubstr("line 4 has 2 values"));
    EXPECT_THAT(fault(rows + "10 10 1 200\n"), HasSubstr("line 4 has 4 values"));
    EXPECT_THAT(fault("0 0 1\n1 1 2\n2 2 3\n5 5 1\n"), HasSubstr("one line"));
    EXPECT_THAT(fault("x,y,z\n0,5,0,5,1,5\n1,5,0,5,2,5\n0,5,1,5,3,5\n"), HasSubstr("decimal marks"));
    EXPECT_THAT(fault(rows + "10 10 1,250\n"), AllOf(HasSubstr("'1,250'"), HasSubstr("--decimal")));
    EXPECT_EQ(cells_of(folder / "a.xyz", {.decimal_mark = ','})(1, 0), 1.25);
    EXPECT_EQ(cells_of(folder / "a.xyz", {.decimal_mark = '.'})(1, 0), 1250);
}

TEST(BadFiles, AnAsciiGridThatEndsInStrayBytesIsRefusedHoweverManyRowsItLacks) {
    const Folder folder;
    for (const std::string header : {"ncols 3\nnrows 90\nxllcorner 0\nyllcorner 0\ncellsize 1\n",
                                     "north: 90\nsouth: 0\neast: 3\nwest: 0\nrows: 90\ncols: 3\n"}) {
        EXPECT_THAT(refusal(write_file(folder / "a.asc", header + "1 2 3\n4 \x02 6\n")),
                    testing::HasSubstr("cut short"));
    }
}

} // namespace relievo::test
