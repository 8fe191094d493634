#include "app/camera_input.hpp"

#include <gtest/gtest.h>

namespace relievo::test {

TEST(Gamepad, IgnoresSticksAtRestAndReachesFullSpeed) {
    EXPECT_EQ(steering_of(Gamepad{.left_stick = {0.1, -0.1}, .right_stick = {0, 0.15}, .triggers = {0.1, 0}}),
              Steering());
    const Steering full =
        steering_of(Gamepad{.left_stick = {0, 1}, .right_stick = {-1, 0}, .triggers = {1, 0}});
    EXPECT_EQ(full.move, glm::dvec3(0, -1, 1));
    EXPECT_LT(full.turn.x, -1);
    EXPECT_LT(steering_of(Gamepad{.left_stick = {0.5, 0}}).move.x, 0.25);
}

} // namespace relievo::test
