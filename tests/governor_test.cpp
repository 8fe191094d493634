#include "support/streamed.hpp"
#include "terrain/detail/governor.hpp"

#include <gtest/gtest.h>

namespace relievo::test {
namespace {

struct Settled {
    Recipe recipe;
    Milliseconds took;
};

/// Lets the governor drive an imaginary machine whose costs it does not know.
Settled settle(double height, const Recipe& still, double ns_per_pixel, double ns_per_triangle) {
    Streamed world(rough_heights({1025, 1025}, 4), height);
    const Camera camera = home_view(world.placement.bounds(), 16.0 / 9);
    Governor governor;
    Settled last;
    for (int frame = 0; frame < 60; ++frame) {
        const Recipe recipe = governor.choose(world.dataset(), View::of(camera, still.pixels), still);
        const std::size_t triangles =
            select(world.dataset(), View::of(camera, recipe.pixels), recipe.detail).triangles;
        const double nanoseconds = (area(recipe.pixels) * ns_per_pixel) + (triangles * ns_per_triangle);
        last = {recipe, Milliseconds(nanoseconds * recipe.samples / 1e6)};
        governor.record(recipe, triangles, last.took);
    }
    return last;
}

constexpr Recipe kAutomatic{.detail = {.error_px = 2, .texel_px = 1}, .pixels = {1280, 720}, .samples = 4};
constexpr Recipe kFixedGrid{.detail = {.error_px = 0, .texel_px = 1}, .pixels = {1280, 720}, .samples = 4};

} // namespace

TEST(Governor, AFastMachineKeepsFullQuality) {
    EXPECT_TRUE(settle(20, kAutomatic, 0.2, 0.5).recipe.as_good_as(kAutomatic));
    EXPECT_TRUE(settle(20, kFixedGrid, 0.2, 0.5).recipe.as_good_as(kFixedGrid));
}

TEST(Governor, ASlowMachineSpendsItsBudgetAndNoMore) {
    for (const Recipe& still : {kAutomatic, kFixedGrid}) {
        const Settled settled = settle(3, still, 25, 300);
        EXPECT_NEAR(settled.took / Governor::kBudget, 1, 0.25);
        EXPECT_LT(settled.recipe.pixels.x, 1280);
    }
}

TEST(Governor, RoughGroundTakesAboutTwiceTheBudgetAtMost) {
    for (const double height : {100, 1000}) {
        EXPECT_LT(settle(height, kAutomatic, 25, 400).took / Governor::kBudget, 2.5);
    }
}

} // namespace relievo::test
