// Two DEMs of the same ground, with changes of known volume.
#include "support/answers.hpp"
#include "support/pictures.hpp"
#include "support/surveyed.hpp"

#include <numbers>

namespace relievo::test {
namespace {

/// In cells.
double rolling(double x, double y) {
    return 500 + (30 * std::sin(x / 9)) + (20 * std::cos(y / 7)) + (0.5 * x);
}

/// 15 cells in radius.
double heap(double x, double y, glm::dvec2 middle, double height) {
    return height * std::max(0.0, 1 - (std::hypot(x - middle.x, y - middle.y) / 15));
}

/// A heap of 12 m at 300,-300 and a pit of 6 m at 800,-600.
double worked(double x, double y) {
    return rolling(x, y) + heap(x, y, {30, 30}, 12) - heap(x, y, {80, 60}, 6);
}

constexpr double kHeap = std::numbers::pi * 150 * 150 * 12 / 3;
constexpr const char* kRoundTheHeap = "105,-105,495,-105,495,-495,105,-495";

class Comparing : public Picture {
protected:
    static void expect_volumes(const Words& arguments, double cut, double fill, double share = 0.002) {
        const auto result = reported(Words{"compare"} + arguments);
        EXPECT_NEAR(result["cut_m3"].get<double>(), cut, share * kHeap) << testing::PrintToString(arguments);
        EXPECT_NEAR(result["fill_m3"].get<double>(), fill, share * kHeap)
            << testing::PrintToString(arguments);
    }

    std::string dem(const char* name, const std::function<double(int, int)>& height,
                    const Format& format = tens()) {
        return write_raster(folder / name, heights_from({120, 90}, height), format);
    }

    const std::string before = dem("before.tif", rolling);
    const std::string after = dem("after.tif", worked);
};

} // namespace

TEST_F(Comparing, CutAndFillAreTheVolumesOfThePitAndTheHeap) {
    expect_volumes({before, after, "-o", folder / "difference.tif"}, kHeap / 2, kHeap);
    EXPECT_LT(largest_difference(
                  band_of(folder / "difference.tif"),
                  heights_from({120, 90}, [](int x, int y) { return worked(x, y) - rolling(x, y); })),
              1e-3);
    expect_volumes({after, before}, kHeap, kHeap / 2);
    // What is over 6 m is a cone of half the size, on a cylinder that holds three times as much.
    expect_volumes({before, after, "--threshold", "6.01"}, 0, kHeap / 2, 0.02);
}

TEST_F(Comparing, WithinAnOutlineOrAFileAgainstTheOtherALevelOrTheEdge) {
    expect_volumes({before, after, "--outline", kRoundTheHeap}, 0, kHeap);
    const std::string holed = write_file(folder / "site.geojson", R"({"type": "Polygon", "coordinates": [
        [[0, 0], [1100, 0], [1100, -850], [0, -850], [0, 0]],
        [[105, -105], [495, -105], [495, -495], [105, -495], [105, -105]]]})");
    expect_volumes({before, after, "--within", holed}, kHeap / 2, 0);

    const auto pile = [](int x, int y) { return 100 + heap(x, y, {30, 30}, 12); };
    expect_volumes({dem("flat.tif", pile), "--against", "100"}, kHeap, 0);
    const std::string slope = dem("slope.tif", [&](int x, int y) { return pile(x, y) + x - (2 * y); });
    expect_volumes({slope, "--against", "edge", "--outline", kRoundTheHeap}, kHeap, 0);
}

TEST_F(Comparing, TheSecondMayHaveAnotherCrsCellSizeExtentAndUnit) {
    const std::string first = dem("first.tif", rolling, utm(10));
    const std::string feet = dem("feet.tif", [](int x, int y) { return worked(x, y) / 0.3048; }, utm(10));
    ASSERT_EQ(run({"gdalwarp", "-t_srs", "EPSG:4326", "-r", "cubic", "-te", "9.0005", "45.146", "9.014",
                   "45.153", "-ts", "300", "250", feet, folder / "degrees.tif"})
                  .status,
              0);
    const Outcome unconverted = relievo({"compare", first, folder / "degrees.tif"});
    EXPECT_THAT(unconverted.err,
                testing::AllOf(testing::HasSubstr("as if they were feet"), testing::HasSubstr("is finer")));
    expect_volumes(
        {first, folder / "degrees.tif", "--compare-import", "height-unit=ft", "--threshold", "0.2"},
        kHeap / 2, kHeap, 0.01);
}

TEST_F(Comparing, AShiftIsMeasuredOnStableGroundAndRemoved) {
    const std::string moved = dem("moved.tif", [](int x, int y) { return worked(x - 0.7, y - 0.4) + 1.5; });
    const auto shift = reported({"compare", before, moved, "--align"})["shift_m"];
    EXPECT_NEAR(shift[0].get<double>(), 7, 0.2);
    EXPECT_NEAR(shift[1].get<double>(), -4, 0.2);
    EXPECT_NEAR(shift[2].get<double>(), 1.5, 0.05);
    expect_volumes({before, moved, "--shift", "7,-4,1.5", "--threshold", "0.2"}, kHeap / 2, kHeap, 0.01);
}

TEST_F(Comparing, SaysWhenDatumsDifferAndRefusesWhatDoesNotOverlap) {
    Format format = utm(10);
    format.crs = "EPSG:32632+5773";
    const std::string first = dem("first.tif", rolling, format);
    EXPECT_THAT(reported({"compare", first, dem("same.tif", worked, format)})["warnings"],
                testing::IsEmpty());
    format.crs = "EPSG:32632+3855";
    EXPECT_THAT(reported({"compare", first, dem("other.tif", worked, format)})["warnings"].dump(),
                testing::HasSubstr("vertical datums differ"));
    format.transform->front() += 5000;
    const Outcome apart =
        relievo({"compare", first, dem("far.tif", worked, format), "-o", folder / "none.tif"});
    EXPECT_EQ(apart.status, 1);
    EXPECT_THAT(apart.err, testing::HasSubstr("do not overlap"));
    EXPECT_FALSE(std::filesystem::exists(folder / "none.tif"));
}

TEST_F(Comparing, TheProbeAndTheProfileShowBoth) {
    const auto layers = reported({"info", before, "--compare", after, "--at", "300,-300"})["at"]["layers"];
    EXPECT_NEAR(layers.at(0)["value"].get<double>(), worked(30, 30), 1e-3);
    EXPECT_NEAR(layers.at(1)["value"].get<double>(), 12, 1e-3);
    const std::string csv = printed({"profile", before, "--compare", after, "--path", "0,-600,800,-600"});
    EXPECT_THAT(csv, testing::HasSubstr("after_m,difference_m"));
    EXPECT_NEAR(std::stod(csv.substr(csv.rfind(',') + 1)), -6, 1e-3);
}

TEST_F(Comparing, GainIsBlueAndLossIsRedAndTheSwipeShowsEitherSurface) {
    const Words top{before, "--compare", after, "--camera", "top", "--resolution", "120x90"};
    const Image colours = render(top + Words{"--surface", "difference", "--lighting", "0"});
    EXPECT_GT(colours(30, 30).b, colours(30, 30).r + 50);
    EXPECT_GT(colours(80, 60).r, colours(80, 60).b + 50);
    EXPECT_NEAR(colours(100, 15).r, colours(100, 15).b, 15);

    const Words clay{"--surface", "clay",      "--camera", "top",         "--resolution",
                     "120x90",    "--shadows", "off",      "--occlusion", "0"};
    const Image swiped = render(top + clay + Words{"--swipe", "0.5"});
    const Image first = render(Words{before} + clay);
    const Image second = render(Words{after} + clay);
    const auto apart = [&](const Image& other, glm::ivec2 middle) {
        const CellRect rect = CellRect{middle, middle}.grown(12);
        return mean_difference(swiped.crop(rect), other.crop(rect));
    };
    EXPECT_LT(apart(first, {30, 30}), apart(second, {30, 30}) / 5);
    EXPECT_LT(apart(second, {80, 60}), apart(first, {80, 60}) / 5);
}

} // namespace relievo::test
