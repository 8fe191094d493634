#include "support/cameras.hpp"
#include "support/streamed.hpp"
#include "terrain/lod/frame_budget.hpp"

#include <gtest/gtest.h>

namespace relievo::test {
namespace {

struct Settled {
    FrameSettings frame_settings;
    Milliseconds took;
};

/// Lets a FrameBudget drive an imaginary machine whose costs it does not know.
Settled settle(double height, const FrameSettings& still, double ns_per_pixel, double ns_per_triangle) {
    Streamed world(rough_heights({1025, 1025}, 4), height);
    const Camera camera = overview(world.placement.bounds(), 16.0 / 9);
    FrameBudget frame_budget;
    Settled last;
    for (int frame = 0; frame < 60; ++frame) {
        const FrameSettings frame_settings =
            frame_budget.choose(world.lod_source(), ViewState{camera, still.pixels}, still, false);
        const std::size_t triangles =
            select(world.lod_source(), ViewState{camera, frame_settings.pixels}, frame_settings.detail)
                .triangles;
        const double nanoseconds =
            (area(frame_settings.pixels) * ns_per_pixel) + (triangles * ns_per_triangle);
        last = {frame_settings, Milliseconds(nanoseconds * frame_settings.samples / 1e6)};
        frame_budget.record(frame_settings, triangles, last.took);
    }
    return last;
}

constexpr FrameSettings kAutomatic{
    .detail = {.error_px = 2, .texel_px = 1}, .pixels = {1280, 720}, .samples = 4};
constexpr FrameSettings kFixedGrid{
    .detail = {.error_px = 0, .texel_px = 1}, .pixels = {1280, 720}, .samples = 4};

} // namespace

TEST(FrameBudget, AFastMachineKeepsFullQuality) {
    EXPECT_TRUE(settle(20, kAutomatic, 0.2, 0.5).frame_settings.as_good_as(kAutomatic));
    EXPECT_TRUE(settle(20, kFixedGrid, 0.2, 0.5).frame_settings.as_good_as(kFixedGrid));
}

TEST(FrameBudget, ASlowMachineSpendsItsBudgetAndNoMore) {
    for (const FrameSettings& still : {kAutomatic, kFixedGrid}) {
        const Settled settled = settle(3, still, 40, 300);
        EXPECT_NEAR(settled.took / FrameBudget::kMaxDrawing, 1, 0.25);
        EXPECT_LT(settled.frame_settings.pixels.x, 1280);
    }
}

TEST(FrameBudget, RoughGroundTakesAboutTwiceTheBudgetAtMost) {
    for (const double height : {100, 1000}) {
        EXPECT_LT(settle(height, kAutomatic, 25, 400).took / FrameBudget::kMaxDrawing, 2.5);
    }
}

TEST(FrameBudget, LeavesTimeForTheRestOfTheLoop) {
    FrameBudget budget;
    for (int frame = 0; frame < 100; ++frame) {
        budget.record_overhead(Milliseconds(18));
    }
    EXPECT_NEAR((budget.drawing_time() + Milliseconds(18)).count(), FrameBudget::kMaxTurn.count(), 0.1);
}

} // namespace relievo::test
