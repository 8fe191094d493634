#include "analysis/viewshed.hpp"
#include "support/property.hpp"
#include "support/surveyed.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace relievo::test {
namespace {

/// How far the target clears the ground on the way, by following that one line. Infinite with nothing
/// between.
double clearance_of(const Grid<float>& heights, glm::ivec2 eye, glm::ivec2 cell,
                    const ViewshedSettings& sight) {
    const glm::ivec2 way = cell - eye;
    const int steps = std::max(std::abs(way.x), std::abs(way.y));
    const double start = heights[eye] + sight.observer_height;
    double least = std::numeric_limits<double>::infinity();
    for (int i = 1; i < steps; ++i) {
        const glm::dvec2 at = glm::dvec2(eye) + glm::dvec2(way * i) / static_cast<double>(steps);
        const glm::dvec2 part = glm::fract(at);
        const auto ground =
            glm::mix<double>(heights[glm::ivec2(at)], heights[glm::ivec2(glm::ceil(at))], part.x + part.y);
        least =
            std::fmin(least, heights[cell] + sight.target_height - start - ((ground - start) * steps / i));
    }
    return least;
}

} // namespace

TEST(Viewsheds, EveryCellAgreesWithItsOwnLineOfSight) {
    for_all(60, [] {
        const glm::ivec2 size(any_int(2, 90), any_int(2, 90));
        Grid<float> heights = rough_heights(size, any_int(0, 999));
        std::ranges::for_each(heights.cells(), [](float& height) { height *= 300; });
        if (any_int(0, 2) == 0 && size.x > 30 && size.y > 30) {
            heights.paste(Grid<float>({9, 7}, kVoid), {{0, 0}, {9, 7}}, {any_int(3, 18), any_int(3, 18)});
        }
        const glm::ivec2 eye =
            glm::clamp({any_int(-10, size.x + 10), any_int(-10, size.y + 10)}, glm::ivec2(0), size - 1);
        RC_PRE(!is_void(heights[eye]));
        const ViewshedSettings sight{any_real(0, 40), any_int(0, 1) * any_real(0, 20), any_real(50, 1500),
                                     false};
        const Viewshed viewshed =
            viewshed_from(metric_over(heights), {MapPoint(10 * eye.x, -10 * eye.y)}, sight, kEveryCell);
        for (const CellRect& each : blocks_of(full_rect(size), {1, 1})) {
            const bool target = !is_void(heights[each.begin]) &&
                                10 * std::hypot(each.begin.x - eye.x, each.begin.y - eye.y) <= *sight.radius;
            const double clearance = target ? clearance_of(heights, eye, each.begin, sight) : -1;
            RC_ASSERT(std::abs(clearance) < 1e-3 ||
                      (viewshed.visible.at(each.begin) != 0) == (clearance > 0));
        }
    });
}

TEST(Viewsheds, APlainIsSeenAsFarAsTheHorizon) {
    const GroundMetric metric =
        metric_over(Grid<float>({401, 401}, 7.0F), {.transform = {{-50, 100, 0, 50, 0, -100}}});
    const auto reach = [&](const ViewshedSettings& sight) {
        return std::sqrt(viewshed_from(metric, {MapPoint{20'000, -20'000}}, sight, kEveryCell).area /
                         std::numbers::pi);
    };
    const auto horizon = [](double height, double refraction) {
        return std::sqrt(2 * 6'378'137 * height / (1 - refraction));
    };
    EXPECT_NEAR(reach({.observer_height = 10, .refraction = 0}), horizon(10, 0), 70);
    EXPECT_NEAR(reach({.observer_height = 10, .target_height = 2}),
                horizon(10, 1.0 / 7) + horizon(2, 1.0 / 7), 70);
    EXPECT_NEAR(reach({.observer_height = 0, .radius = 18'000, .curvature = false}), 18'000, 10);
}

TEST(Viewsheds, ABowlHidesNothingAndAConeItsFarSide) {
    const auto bowl = [](int x, int y) { return std::pow(std::hypot(x - 40, y - 30), 2); };
    EXPECT_NEAR(
        viewshed_from(metric_over(heights_from({81, 61}, bowl)), {MapPoint{130, -90}}, {}, kEveryCell).area,
        81 * 61 * 100, 1e-3);

    const auto cone = [](int x, int y) { return std::max(0.0, 200 - (10 * std::hypot(x - 100, y - 50))); };
    const CellMask seen = viewshed_from(metric_over(heights_from({201, 101}, cone)), {MapPoint{0, -500}},
                                        {.curvature = false}, kEveryCell)
                              .visible;
    EXPECT_NEAR(best_heading(seen, {0, 50}), 90, 30);
    const double shadow = 200 * std::tan(std::asin(20.0 / 100));
    EXPECT_NEAR(std::ranges::count(transposed(seen.marks).row(200), 0), 2 * shadow, 2);
}

TEST(Viewsheds, TheCommandOverlapsGdalViewshedOnTheDemsGrid) {
    const Folder folder;
    const auto hills = [](int x, int y) {
        return 500 + (60 * std::sin(x / 17.0) * std::cos(y / 23.0)) + (25 * std::sin((x + y) / 9.0));
    };
    const std::string dem = write_raster(folder / "a.tif", heights_from({300, 220}, hills), utm(30));
    ASSERT_EQ(relievo({"viewshed", dem, "--at", "504005", "-o", folder / "ours.tif"}).status, 2);
    ASSERT_EQ(relievo({"viewshed", dem, "--at", "504005,4996995", "--observer-height", "60", "-o",
                       folder / "ours.tif"})
                  .status,
              0);
    ASSERT_EQ(
        run({"gdal_viewshed", "-ox", "504005", "-oy", "4996995", "-oz", "60", dem, folder / "theirs.tif"})
            .status,
        0);
    const Image ours = read_image(folder / "ours.tif");
    const Image theirs = read_image(folder / "theirs.tif");
    ASSERT_EQ(ours.size(), theirs.size());
    double both = 0;
    double either = 0;
    for (std::size_t i = 0; i < ours.cells().size(); ++i) {
        both += ours.cells()[i].r & theirs.cells()[i].r;
        either += ours.cells()[i].r | theirs.cells()[i].r;
    }
    EXPECT_GT(both / either, 0.95);
    EXPECT_THAT(
        run({"gdalinfo", folder / "ours.tif"}).out,
        testing::AllOf(testing::HasSubstr("Origin = (500000.000"), testing::HasSubstr("UTM zone 32N")));
    EXPECT_EQ(relievo({"viewshed", dem, "--at", "1,2", "-o", folder / "none.tif"}).status, 1);
}

TEST(Viewsheds, PastItsBudgetItUsesCoarserCellsUnlessTheRadiusIsSmall) {
    const GroundMetric metric = metric_over(
        heights_from({500, 400}, [](int x, int y) { return 40 * std::sin(x / 30.0) * std::sin(y / 40.0); }));
    const Viewshed coarse = viewshed_from(metric, {MapPoint{2500, -2000}}, {.observer_height = 60}, 20'000);
    EXPECT_EQ(coarse.visible.level, 2);
    EXPECT_NEAR(coarse.area /
                    viewshed_from(metric, {MapPoint{2500, -2000}}, {.observer_height = 60}, kEveryCell).area,
                1, 0.08);
    EXPECT_EQ(viewshed_from(metric, {MapPoint{2500, -2000}}, {.radius = 500}, 20'000).visible.level, 0);
}

} // namespace relievo::test
