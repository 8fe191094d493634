// The automatic exaggeration, the home view and the lens.
#include "support/pictures.hpp"

#include <glm/trigonometric.hpp>

namespace relievo::test {
namespace {

/// The pixels that are not the background, and how many there are.
std::pair<CellRect, double> ground_in(const Image& image) {
    Bounds bounds;
    double count = 0;
    for (int y = 0; y < image.rows(); ++y) {
        for (int x = 0; x < image.columns(); ++x) {
            if (image(x, y) != kLoud && image(x, y).a == 255) {
                bounds.include(glm::dvec2(x, y));
                ++count;
            }
        }
    }
    return {{bounds.low, bounds.high + 1.0}, count};
}

} // namespace

TEST_F(Picture, TheHomeViewShowsAllOfTheTerrainInHalfOfThePicture) {
    for (const glm::ivec2 cells : {glm::ivec2(200, 200), {300, 150}, {150, 300}}) {
        for (const char* height : {"1", "15"}) {
            const auto [rect, count] =
                ground_in(render({heightmap(rough_heights(cells, 2)), "--height", height, "--resolution",
                                  "240x150", "--quality", "draft", "--base", "on", "--transparent"}));
            EXPECT_GT(count / (240 * 150), 0.5) << cells.x << " " << height;
            EXPECT_EQ(rect, rect.clipped(full_rect({240, 150}).grown(-1))) << cells.x << " " << height;
        }
    }
}

TEST_F(Picture, TheFieldOfViewIsVerticalAndOnlyHomeHasALongLens) {
    // Level ground 100 units across, from 400 above.
    const Words above{heightmap(Grid<float>({9, 9}, 0.0F)), "--quality", "draft", "--camera"};
    const auto rows = [&](const Words& more) { return ground_in(render(above + more)).first.size().y; };
    const auto expected = [](double fov) { return 160 * 50 / (400 * std::tan(glm::radians(fov / 2))); };
    EXPECT_NEAR(rows({"0,400,0,0,-90"}), expected(45), 1.5);
    EXPECT_NEAR(rows({"0,400,0,0,-90", "--fov", "20"}), expected(20), 1.5);
    EXPECT_NEAR(rows({"0,400,0,0,-90@70"}), expected(70), 1.5);
    EXPECT_EQ(render(above + Words{"home"}), render(above + Words{"home", "--fov", "28"}));
}

TEST_F(Picture, TheAutomaticExaggerationFollowsTheSlopesAndNeverFlattensMeasuredGround) {
    // Ridges of one slope throughout, which it brings to 0.75.
    const auto ridges = [](double rise) {
        return heights_from({201, 101}, [=](int x, int) { return rise * std::abs((x % 20) - 10); });
    };
    const auto expect_same = [&](const std::string& dem, const Words& flags) {
        EXPECT_EQ(render({dem, "--quality", "draft", "--exaggeration", "auto"}),
                  render(Words{dem, "--quality", "draft"} + flags))
            << testing::PrintToString(flags);
    };
    expect_same(measured(ridges(0.5)), {"--exaggeration", "15"});
    expect_same(measured(ridges(20)), {});
    expect_same(measured(ridges(0)), {});
    expect_same(heightmap(ridges(0.1)), {"--height", "4"});
}

TEST_F(Picture, APhotoThatStopsJustShortOfTheEdgeIsCarriedOnInItsOwnColours) {
    const std::string dem = heightmap(rough_heights({120, 80}, 1));
    const auto west_edge = [&](int missing) {
        const Image photo = image_from({100, 100}, [=](int x, int) { return x < missing ? Rgba(0) : kBlue; });
        return render({dem, texture(photo), "--camera", "top", "--lighting", "0"})(2, 80);
    };
    EXPECT_TRUE(same_hue(west_edge(5), kBlue));
    EXPECT_FALSE(same_hue(west_edge(30), kBlue)) << "a real gap shows the tint";
}

TEST_F(Picture, APhotoCutToTheOutlineOfTheGroundLeavesNoRimOfTintAndNoLegend) {
    const auto within = [](int x, int y, double radius) { return std::hypot(x - 60, y - 40) < radius; };
    const std::string dem = write_raster(
        folder / "disc.tif",
        heights_from({121, 81}, [&](int x, int y) { return within(x, y, 36) ? 100.0F + x : kVoid; }),
        utm(10));
    const auto top_view = [&](double radius, const Words& flags) {
        const Image photo =
            image_from({121, 81}, [&](int x, int y) { return within(x, y, radius) ? kBlue : Rgba(0); });
        return render(Words{dem, texture(photo), "--camera", "top", "--lighting", "0", "--transparent"} +
                      flags);
    };
    const auto all_blue = [](const Image& picture) {
        return std::ranges::all_of(picture.cells(),
                                   [](Rgba pixel) { return pixel.a < 255 || same_hue(pixel, kBlue); });
    };
    const Image cut = top_view(35, {});
    EXPECT_TRUE(all_blue(cut));
    EXPECT_EQ(mean_difference(top_view(35, {"--legend"}), cut), 0);
    EXPECT_FALSE(all_blue(top_view(20, {}))) << "a real gap shows the tint";
}

} // namespace relievo::test
