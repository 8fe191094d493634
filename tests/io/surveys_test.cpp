// Tables as surveyors, receivers and spreadsheets write them.
#include "support/reading.hpp"

#include <fmt/format.h>

#include <random>

namespace relievo::test {
namespace {

using testing::HasSubstr;

/// Scattered points over 800 m east by 300 m north, on a plane that rises 1 in 10 to the east.
class Survey : public testing::Test {
protected:
    static constexpr glm::dvec2 kCorner{431'000, 5'210'000};

    /// `pattern` names {id}, {e}, {n} and {z}. The numbers of the points skip, and come in no order.
    static std::string rows(const std::string& pattern, glm::dvec2 corner = kCorner, double from = 0,
                            double to = 800) {
        std::mt19937 random(3);
        std::string text;
        for (int i = 0; i < 300; ++i) {
            const double east =
                i < 4 ? std::array{from, to}.at(i % 2) : from + ((to - from) * (random() % 9973) / 9973);
            const double north = i < 4 ? 300 * (i >> 1) : 300.0 * (random() % 9973) / 9973;
            text += fmt::format(fmt::runtime(pattern + "\n"), fmt::arg("id", 1 + (i * 389 % 1009)),
                                fmt::arg("e", fmt::format("{:.4f}", corner.x + east)),
                                fmt::arg("n", fmt::format("{:.4f}", corner.y + north)),
                                fmt::arg("z", fmt::format("{:.4f}", 1200 + (east / 10))));
        }
        return text;
    }

    std::shared_ptr<const Dem> open(const std::string& text, const DemImport& import = {}) {
        return dem_of({write_file(folder / "a.csv", text)}, import);
    }

    static bool is_right(const Dem& dem, glm::dvec2 corner = kCorner) {
        return dem.size.x > 2 * dem.size.y &&
               std::abs(height_at(dem, corner + glm::dvec2(600, 100)) - 1260) < 0.3 &&
               std::abs(dem.pyramid->stats().range.span() - 80) < 0.01;
    }

    Folder folder;
};

std::string matrix_text(const Grid<float>& heights, const std::function<std::string(int)>& label = {}) {
    std::string text;
    for (int y = 0; y < heights.rows(); ++y) {
        text += label ? label(y) + "," : "";
        for (int x = 0; x < heights.columns(); ++x) {
            text += (is_void(heights(x, y)) ? "" : fmt::format("{}", heights(x, y))) +
                    (x + 1 < heights.columns() ? "," : "\n");
        }
    }
    return text;
}

} // namespace

TEST_F(Survey, AHeaderInAnyOfItsLanguagesSaysWhichWayRoundWithNoDoubt) {
    for (const char* header :
         {"Point,Northing,Easting,Elevation", "Punto,Norte,Este,Cota", "Nr,Hochwert,Rechtswert,Höhe",
          "点号,北坐标,东坐标,高程", "Pt,X (north),Y (east),Z", "点名,X(北),Y(東),標高", "No,N,E,H",
          "Ponto,Norte,Leste,Altitude"}) {
        const auto dem = open(header + ("\n" + rows("{id},{n},{e},{z}")));
        EXPECT_TRUE(is_right(*dem)) << header;
        EXPECT_EQ(warnings_of(*dem), "") << header;
    }
    EXPECT_TRUE(is_right(*open("X,Y,Z,Std North,Std East\n" + rows("{e},{n},{z},0.{id},0.0{id}"))));
}

TEST_F(Survey, PointNumbersAreNoCoordinateAndANorthingIsToldByItsSize) {
    const auto east_first = open(rows("{id},{e},{n},{z},GND"));
    EXPECT_TRUE(is_right(*east_first));
    EXPECT_EQ(warnings_of(*east_first), "");

    for (const char* header : {"", "点号,X坐标,Y坐标,高程,编码\n"}) {
        const std::string text = header + rows("{id},{n},{e},{z},GND");
        const auto north_first = open(text);
        EXPECT_TRUE(is_right(*north_first));
        EXPECT_THAT(warnings_of(*north_first), HasSubstr("northing"));
        const auto swapped = open(text, cured(*north_first));
        EXPECT_GT(swapped->size.y, swapped->size.x);
        EXPECT_EQ(warnings_of(*swapped), "");
    }
    const glm::dvec2 zoned(38'431'000, 3'210'000);
    EXPECT_TRUE(is_right(*open(rows("{id},{n},{e},{z}", zoned)), zoned));
}

TEST_F(Survey, AnOrderThatNothingSettlesIsKeptAndDoubted) {
    const glm::dvec2 local(5000, 5000);
    const std::string text = rows("{id},{n},{e},{z}", local);
    EXPECT_THAT(warnings_of(*open(text)), HasSubstr("northing first"));
    EXPECT_TRUE(is_right(*open(text, cured(*open(text))), local));

    // A state plane's x is in the millions too, so a bare x and y stay unless a CRS says otherwise.
    const std::string letters = "x,y,z\n" + rows("{n},{e},{z}");
    EXPECT_THAT(warnings_of(*open(letters)), HasSubstr("look like northings"));
    EXPECT_TRUE(is_right(*open(letters, {.crs = "EPSG:32632"})));
}

TEST_F(Survey, EmptyColumnsAndACountLineChangeNothing) {
    for (const std::string& text :
         {"Name,Local E,Local N,Elevation,X,Y,Ellipsoidal height,Antenna height\n" +
              rows("{id},,,,{e},{n},{z},1.8"),
          "Easting,Northing,X,Y,Z\n" + rows("0,0,{e},{n},{z}"),
          "//X,Y,Z,R,G,B\n300\n" + rows("{e},{n},{z},9,9,9"), "300\n" + rows("{e} {n} {z} 7")}) {
        const auto dem = open(text);
        EXPECT_TRUE(is_right(*dem)) << text.substr(0, 40);
        EXPECT_EQ(warnings_of(*dem), "");
    }
}

TEST_F(Survey, RowsWithNoCoordinateAreCounted) {
    const std::string good = rows("{e},{n},{z}");
    const auto dem =
        open("x,y,z\n#DIV/0!,5210100,9\n" + good +
             ",5210100,9\n431100,#N/A,9\n#####,5210100,9\n# A remark\n431100,5210100,oops\n431100\n" + good);
    EXPECT_TRUE(is_right(*dem));
    EXPECT_EQ(warnings_of(*dem),
              "6 rows with no usable coordinate are left out, from line 2, '#DIV/0!,5210100,9'\n");
}

TEST_F(Survey, AStrayPointAndAMarkerAreLeftOutUnlessTheyAreWanted) {
    const std::string good = rows("{e},{n},{z}");
    const std::string strays = good + "0,0,0\n4310000.5,5210100.5,1210\n";
    EXPECT_TRUE(is_right(*open(strays)));
    EXPECT_THAT(warnings_of(*open(strays)), HasSubstr("2 points lie far"));
    DemImport keeping = cured(*open(strays));
    keeping.grid_spacing = 50'000;
    EXPECT_EQ(open(strays, keeping)->size.x, 1 + std::lround((4'310'000 - 431'000) / 50'000.0));

    const std::string marked = good + "431400.5,5210100.5,-999\n";
    EXPECT_TRUE(is_right(*open(marked)));
    EXPECT_LT(open(marked, cured(*open(marked)))->pyramid->stats().range.low, 0);
}

TEST_F(Survey, FeetInTheHeightsAreFeetOnTheMap) {
    const auto slope = [](const Dem& dem) {
        return dem.pyramid->stats().range.span() / (dem.georeference.cell_m->x * (dem.size.x - 1));
    };
    const std::string text = "Northing,Easting,Elev (ft)\n" + rows("{n},{e},{z}");
    EXPECT_NEAR(slope(*open(text)), 0.1, 1e-4);
    EXPECT_NEAR(slope(*open(text, cured(*open(text)))), 0.03048, 1e-4);
    EXPECT_EQ(warnings_of(*open("Northing (m),Easting (m),Elev (ft)\n" + rows("{n},{e},{z}"))), "");
}

TEST_F(Survey, TwoTablesLeaveNoCrack) {
    const auto dem = dem_of({write_file(folder / "w.xyz", rows("{e} {n} {z}", kCorner, 0, 380)),
                             write_file(folder / "e.xyz", rows("{e} {n} {z}", kCorner, 420, 800))});
    EXPECT_TRUE(is_right(*dem));
    EXPECT_NEAR(height_at(*dem, kCorner + glm::dvec2(400, 150)), 1240, 0.3);
    EXPECT_EQ(dem->pyramid->stats().valid_fraction, 1);
    EXPECT_EQ(warnings_of(*dem), "");
}

TEST_F(Survey, AMatrixIsReadWithOrWithoutItsLabels) {
    for (const int columns : {14, 70}) {
        Grid<float> truth = heights_from({columns, 30}, [](int x, int y) {
            return 700 + std::round(90 * std::sin(x / 5.0) * std::cos(y / 6.0));
        });
        truth(3, 4) = kVoid;
        std::string names;
        std::string indices;
        std::string eastings;
        for (int x = 0; x < columns; ++x) {
            names += fmt::format(",\"V{}\"", x + 1);
            indices += fmt::format(",{}", x);
            eastings += fmt::format(",{}", 5000 + (25 * x));
        }
        const auto number = [](int y) { return std::to_string(y); };
        for (const std::string& text :
             {matrix_text(truth), "A title\n\n" + matrix_text(truth),
              indices + "\n" + matrix_text(truth, number), indices.substr(1) + "\n" + matrix_text(truth),
              "\"\"" + names + "\n" + matrix_text(truth, number),
              matrix_text(truth, [](int y) { return fmt::format("row {}", y); })}) {
            const auto dem = open(text);
            EXPECT_EQ(largest_difference(cells_of(*dem), truth), 0) << text.substr(0, 30);
            EXPECT_EQ(warnings_of(*dem), "");
        }
        const auto placed = open("y/x" + eastings + "\n" +
                                 matrix_text(truth, [](int y) { return std::to_string(8000 + (25 * y)); }));
        EXPECT_EQ(height_at(*placed, {5050, 8125}), truth(2, 5));
    }
}

TEST_F(Survey, ManyColumnsOfPointsAreNoMatrixAndANarrowMatrixIsDoubted) {
    const std::string wide = write_file(folder / "wide.txt", rows("{e} {n} {z} 1 2 3 4 5 6 7 8 9"));
    EXPECT_THAT(refusal(wide), HasSubstr("--columns"));
    EXPECT_TRUE(is_right(*dem_of({wide}, {.columns = {"1", "2", "3"}})));

    const Grid<float> cone =
        heights_from({7, 7}, [](int x, int y) { return 90 - std::round(10 * std::hypot(x - 3, y - 3)); });
    EXPECT_EQ(cells_of(*open(matrix_text(cone))), cone);
    EXPECT_THAT(warnings_of(*open(matrix_text(cone))), HasSubstr("matrix"));
}

TEST_F(Survey, NoPointNumberTimeOrCodeIsTakenForACoordinate) {
    for (const std::string& text :
         {"Point,Easting,Northing,Lvl\n" + rows("{id},{e},{n},{z}"), rows("40000{id}.25 {e} {n} {z} 17"),
          rows("{id} 7 {e} {n} {z}"),
          "Job: quarry\nBase,5210000.5,431000.5,3.5\nPoint,Northing,Easting,Elevation\n" +
              rows("{id},{n},{e},{z}")}) {
        EXPECT_TRUE(is_right(*open(text))) << text.substr(0, 40);
        EXPECT_EQ(warnings_of(*open(text)), "") << text.substr(0, 40);
    }
}

TEST_F(Survey, AnglesMayHaveMinutesAndHemispheresAndTheirOrderIsDoubtedWithNoHeader) {
    const auto dem = open("Lat,Lon,H\n37°00'00\"S,15°00'00\"W,1\n37°00'36\"S,15.0W,2\n37.0S,15°00.6'W,"
                          "3\n37°0'36\"S,15.01W,4\n");
    EXPECT_EQ(height_at(*dem, {-15.01, -37}), 3);
    EXPECT_EQ(height_at(*dem, {-15, -37.01}), 2);
    EXPECT_THAT(warnings_of(*open("47 8 1\n47 8.01 2\n47.01 8 3\n47.01 8.01 4\n")),
                HasSubstr("could be the latitude"));
    EXPECT_EQ(warnings_of(*open("8 47 1\n8.01 47 2\n8 47.01 3\n8.01 47.01 4\n")), "")
        << "as programs write a grid";
}

TEST_F(Survey, ATallNarrowMatrixIsOneToo) {
    const Grid<float> strip = heights_from(
        {8, 90}, [](int x, int y) { return 300 + (20 * x) + std::round(60 * std::sin(y / 9.0)); });
    EXPECT_EQ(cells_of(*open(matrix_text(strip))), strip);

    const Grid<float> coast = heights_from({40, 9}, [](int x, int y) { return x < 5 ? kVoid : x + y; });
    EXPECT_EQ(largest_difference(cells_of(*open(replaced(matrix_text(coast), "(^|\n),,,,,", "$1e,e,e,e,e,"))),
                                 coast),
              0);
}

TEST_F(Survey, ASmallPlotIsInMetresAndMountainsOverAsFewUnitsAreInDegrees) {
    const auto table = [](double relief) {
        std::string text = "x,y,z\n";
        for (int i = 0; i < 80; ++i) {
            const double x = std::fmod(i * 7.31, 20);
            text += fmt::format("{:.3f},{:.3f},{:.3f}\n", 10 + x, 10 + std::fmod(i * i * 3.17, 20),
                                100 + (x * relief / 20));
        }
        return text;
    };
    EXPECT_FALSE(open(table(3))->georeference.degrees);
    EXPECT_TRUE(open(table(2000))->georeference.degrees);
    EXPECT_TRUE(open(table(3), {.unit_m = 1000})->georeference.degrees);
}

TEST_F(Survey, AMatrixKeepsTheVoidRowsAtItsTop) {
    Grid<float> heights = hills({40, 40});
    std::fill_n(heights.cells().begin(), (5 * 40) + 39, kVoid);
    const std::string text = replaced(matrix_text(heights), ",(?=[,\\n])", ",nan");
    const std::string whole = replaced("\n" + text, "\\n,", "\nnan,");
    std::string numbered = "0";
    for (int column = 1; column < 40; ++column) {
        numbered += fmt::format(",{}", column);
    }
    for (const std::string& above : {std::string(), numbered, ",2024" + std::string(38, ',')}) {
        EXPECT_EQ(largest_difference(cells_of(*open(above + whole)), heights), 0) << above;
    }
}

TEST_F(Survey, AnIslandAmongEmptyFieldsKeepsItsTips) {
    const Grid<float> island = heights_from({41, 41}, [](int x, int y) {
        const int from_peak = std::abs(x - 20) + std::abs(y - 20);
        return from_peak > 20 ? kVoid : static_cast<float>(300 - (10 * from_peak));
    });
    for (const std::string& above : {std::string(), "2024" + std::string(40, ',') + "\n"}) {
        EXPECT_EQ(largest_difference(cells_of(*open(above + matrix_text(island))), island), 0) << above;
    }
}

} // namespace relievo::test
