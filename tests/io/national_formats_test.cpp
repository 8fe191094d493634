// Formats and conventions that GDAL does not write, or reads in part.
#include "support/reading.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace relievo::test {
namespace {

using testing::HasSubstr;

Grid<float> grid_of(glm::ivec2 size, const std::vector<float>& values) {
    return heights_from(size, [&](int x, int y) { return values.at((y * size.x) + x); });
}

/// Writes classic netCDF, with every number a double.
struct NetCdf {
    using Attribute = std::pair<std::string, std::variant<std::string, std::vector<double>>>;
    struct Variable {
        std::string name;
        std::vector<int> dimensions;
        std::vector<double> values;
        std::vector<Attribute> attributes;
    };

    std::vector<std::pair<std::string, int>> dimensions;
    std::vector<Variable> variables;

    static std::string number(std::uint64_t value, int bytes = 4) {
        std::string text;
        while (bytes-- > 0) {
            text += static_cast<char>(value >> (8 * bytes));
        }
        return text;
    }
    static std::string counted(const std::string& text) {
        return number(text.size()) + text + std::string(-text.size() % 4, '\0');
    }
    static std::string doubles(const std::vector<double>& values) {
        std::string text;
        std::ranges::for_each(values,
                              [&](double value) { text += number(std::bit_cast<std::uint64_t>(value), 8); });
        return text;
    }

    [[nodiscard]] std::string header(std::size_t offset) const {
        std::string text = "CDF\1" + number(0) + number(10) + number(dimensions.size());
        std::ranges::for_each(dimensions,
                              [&](const auto& each) { text += counted(each.first) + number(each.second); });
        text += number(0, 8) + number(11) + number(variables.size());
        for (const Variable& variable : variables) {
            text += counted(variable.name) + number(variable.dimensions.size());
            std::ranges::for_each(variable.dimensions, [&](int each) { text += number(each); });
            text += number(variable.attributes.empty() ? 0 : 12) + number(variable.attributes.size());
            for (const auto& [name, value] : variable.attributes) {
                const auto* numbers = std::get_if<1>(&value);
                text += counted(name) + (numbers != nullptr
                                             ? number(6) + number(numbers->size()) + doubles(*numbers)
                                             : number(2) + counted(std::get<0>(value)));
            }
            text += number(6) + number(8 * variable.values.size()) + number(offset);
            offset += 8 * variable.values.size();
        }
        return text;
    }

    [[nodiscard]] std::string bytes() const {
        std::string text = header(header(0).size());
        std::ranges::for_each(variables, [&](const Variable& variable) { text += doubles(variable.values); });
        return text;
    }
};

class National : public testing::Test {
protected:
    std::shared_ptr<const Dem> open(const std::string& name, const std::string& bytes) {
        return dem_of({write_file(folder / name, bytes)});
    }

    /// Three columns and two rows, or as many as there are `latitudes`.
    static NetCdf cf(NetCdf::Variable z, const std::vector<double>& latitudes = {46, 45}) {
        return {{{"lat", latitudes.size()}, {"lon", 3}},
                {{"lat", {0}, latitudes, {{"units", "degrees_north"}}},
                 {"lon", {1}, {7, 8, 9}, {{"units", "degrees_east"}}},
                 std::move(z)}};
    }

    Folder folder;
    const Grid<float> six = grid_of({3, 2}, {1, 2, 3, 4, 5, 6});
};

} // namespace

TEST_F(National, NetCdfFollowsTheCfConventions) {
    EXPECT_EQ(
        largest_difference(
            cells_of(*open(
                "a.nc", cf({"z", {0, 1}, {1, -7, 3, -8, 5, 6}, {{"missing_value", std::vector{-7.0, -8.0}}}})
                            .bytes())),
            grid_of({3, 2}, {1, kVoid, 3, kVoid, 5, 6})),
        0);
    const auto lon_first = open("b.nc", cf({"z", {1, 0}, {1, 4, 2, 5, 3, 6}}).bytes());
    EXPECT_EQ(cells_of(*lon_first), six);
    EXPECT_EQ(height_at(*lon_first, {9, 46}), 3);
    EXPECT_EQ(
        cells_of(*open(
            "c.nc",
            cf({"d", {0, 1}, {1, 2, 3, 4, 5, 6}, {{"standard_name", "sea_floor_depth_below_sea_level"}}})
                .bytes())),
        scaled(six, -1));

    const std::vector<double> latitudes{40, 41, 43, 46, 50};
    NetCdf::Variable rising{"z", {0, 1}};
    std::ranges::for_each(
        latitudes, [&](double latitude) { rising.values.insert(rising.values.end(), 3, 10 * latitude); });
    const auto uneven = open("d.nc", cf(rising, latitudes).bytes());
    for (int row = 0; row < uneven->size.y; ++row) {
        EXPECT_NEAR(cells_of(*uneven)(1, row), 10 * uneven->georeference.to_map(CellPoint(1, row)).y, 0.01);
    }
}

TEST_F(National, ANetCdfHeaderThatClaimsTooMuchIsRefused) {
    const std::string whole = cf({"z", {0, 1}, {1, 2, 3, 4, 5, 6}}).bytes();
    EXPECT_THAT(refusal(write_file(folder / "a.nc", std::string(whole).replace(16, 4, "\x7F\xFF\xFF\xF0"))),
                HasSubstr("cut short"));
    EXPECT_THAT(refusal(write_file(folder / "a.nc", cf({"z", {0, 9}, {1}}).bytes())), HasSubstr("damaged"));
}

TEST_F(National, GmtsOldGridAndWhiteboxsOpen) {
    const auto gmt = open("a.grd", NetCdf{{{"side", 2}, {"xysize", 6}},
                                          {{"x_range", {0}, {100, 120}},
                                           {"y_range", {0}, {500, 510}},
                                           {"z_range", {0}, {1, 6}},
                                           {"spacing", {0}, {10, 10}},
                                           {"dimension", {0}, {3, 2}},
                                           {"z", {1}, {1, 2, 3, 4, 5, 6}}}}
                                       .bytes());
    write_file(folder / "a.tas", std::string("\0\1\0\2\0\3\0\4\0\5\0\6", 12));
    const auto whitebox = open("a.dep", "North:\t515\nSouth:\t495\nEast:\t125\nWest:\t95\nCols:\t3\nRows:"
                                        "\t2\nData Type:\tINTEGER\nByte Order:\tBIG_ENDIAN\n");
    for (const auto& dem : {gmt, whitebox}) {
        EXPECT_EQ(cells_of(*dem), six);
        EXPECT_EQ(dem->georeference.origin, glm::dvec2(100, 510));
    }
}

TEST_F(National, ChinasAndJapansGridsOpen) {
    for (const char* header : {"NSDTF-DEM\n1.0\nM\n0\n0\n400100\n3300510\n10\n10\n2\n3\n100\n",
                               "DataMark:CNSDTF-DEM\nVersion:2\nUnit:M\nAlpha:0\nCompress:0\nX0:400100\nY0:"
                               "3300510\nDX:10\nDY:10\nRow:2\nCol:3\nValueType:Integer\nHZoom:100\n"}) {
        const auto dem = open("a.dem", header + std::string("100 200 300\n400 500 -99999\n"));
        EXPECT_LT(largest_difference(cells_of(*dem), grid_of({3, 2}, {1, 2, 3, 4, 5, kVoid})), 1e-6);
        EXPECT_EQ(dem->georeference.origin, glm::dvec2(400100, 3300510));
    }
    const auto japan =
        open("a.xml", R"(<?xml version="1.0"?><Dataset xmlns="http://fgd.gsi.go.jp/spec" xmlns:gml="g"><DEM>
        <gml:Envelope srsName="fguuid:jgd2011.bl"><gml:lowerCorner>35 138</gml:lowerCorner><gml:upperCorner>35.2 138.3</gml:upperCorner></gml:Envelope>
        <gml:low>0 0</gml:low><gml:high>2 1</gml:high><gml:tupleList>
        a,2
        a,3
        b,-9999.
        a,5
        </gml:tupleList><gml:startPoint>1 0</gml:startPoint></DEM></Dataset>)");
    EXPECT_EQ(largest_difference(cells_of(*japan), grid_of({3, 2}, {kVoid, 2, 3, kVoid, 5, kVoid})), 0);
    EXPECT_EQ(height_at(*japan, {138.25, 35.15}), 3);
}

TEST_F(National, GrasssOptionalLinesAndAnOldPrjCount) {
    const auto grass = open("a.asc", "north: 46:30N\nsouth: 46:10:00N\neast: 7W\nwest: 7:30W\nrows: 2\ncols: "
                                     "3\nnull: *\ntype: int\nmultiplier: 0.5\n2 4 6\n8 10 *\n");
    EXPECT_EQ(largest_difference(cells_of(*grass), grid_of({3, 2}, {1, 2, 3, 4, 5, kVoid})), 0);
    EXPECT_EQ(height_at(*grass, {-7.05, 46.45}), 3);
    EXPECT_EQ(warnings_of(*grass), "");

    write_file(
        folder / "b.prj",
        "Projection UTM\nZone 11\nDatum NAD83\nZunits FEET\nUnits METERS\nSpheroid GRS80\nParameters\n");
    EXPECT_LT(largest_difference(
                  cells_of(*open(
                      "b.asc",
                      "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\n1 2 3 4 5 6\n")),
                  scaled(six, 0.3048)),
              1e-6);
    write_file(folder / "c.prj",
               "Projection GEOGRAPHIC\nDatum WGS84\nZunits METERS\nUnits DS\nSpheroid WGS84\nParameters\n");
    for (const char* place :
         {"xllcorner 25200\nyllcorner 165600\ncellsize 3.6", "xllcorner 7\nyllcorner 46\ncellsize 0.001"}) {
        EXPECT_NEAR(
            open("c.asc", fmt::format("ncols 3\nnrows 2\n{}\n1 2 3 4 5 6\n", place))->georeference.cell_m->y,
            111.15, 0.1)
            << place;
    }
}

TEST_F(National, AxesThatPointWestAndSouthAreTurnedNorthUp) {
    // The ground rises with the southing, and so faces north.
    const std::string file =
        write_raster(folder / "a.tif", heights_from({20, 20}, [](int, int y) { return 500 - y; }),
                     {.transform = {{50000, 30, 0, 3750000, 0, -30}}, .crs = "EPSG:2048"});
    const auto at =
        nlohmann::json::parse(relievo({"info", file, "--json", "--at", "50300,3749700"}).out)["at"];
    EXPECT_NEAR(std::remainder(at["aspect"].get<double>(), 360), 0, 1);
    const Grid<float> cells = cells_of(file);
    EXPECT_LT(cells(0, 0), cells(0, 19));
}

TEST_F(National, ARunLengthBmpAndPaddedBytesOpen) {
    const auto word = [](int value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8), 0, 0};
    };
    std::string palette;
    for (int grey = 0; grey < 256; ++grey) {
        palette += std::string(3, static_cast<char>(grey)) + '\0';
    }
    const std::string runs("\4\xFF\0\0\2\0\2\x33\0\0\0\1", 12); // From the bottom row.
    const std::string bmp = "BM" + word(1090) + word(0) + word(1078) + word(40) + word(4) + word(2) +
                            std::string("\1\0\x8\0", 4) + word(1) + word(12) + word(0) + word(0) + word(256) +
                            word(0) + palette + runs;
    EXPECT_LT(
        largest_difference(cells_of(*open("a.bmp", bmp)), grid_of({4, 2}, {0, 0, 0.2, 0.2, 1, 1, 1, 1})),
        1e-6);

    const std::string raw = write_file(folder / "a.raw", std::string("\0\x33\xFF\xFF\0\0\0\0", 8));
    EXPECT_LT(largest_difference(cells_of(raw, {.raw_size = {{2, 2}}, .raw_type = SampleType::UInt8}),
                                 grid_of({2, 2}, {0, 0.2, 1, 1})),
              1e-6);
}

TEST_F(National, GeopotentialAndBathymetryAreNotTakenAtFaceValue) {
    const std::vector<double> values{1, 2, 3, 4, 5, 6};
    EXPECT_LT(largest_difference(
                  cells_of(*open("a.nc", cf({"z", {0, 1}, values, {{"units", "m**2 s**-2"}}}).bytes())),
                  scaled(six, 1 / 9.80665)),
              1e-6);
    EXPECT_EQ(
        cured(*open("b.nc", cf({"h", {0, 1}, values, {{"long_name", "bathymetry at RHO-points"}}}).bytes()))
            .depths,
        true);

    NetCdf statistics = cf({"elevation_max", {0, 1}, std::vector(6, 9.0)});
    statistics.variables.push_back({"elevation", {0, 1}, values});
    EXPECT_EQ(cells_of(*open("c.nc", statistics.bytes())), six);
}

} // namespace relievo::test
