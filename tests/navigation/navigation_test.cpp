#include "navigation/camera_moves.hpp"
#include "navigation/steering.hpp"
#include "navigation/tour.hpp"
#include "support/cameras.hpp"
#include "support/fixtures.hpp"
#include "support/property.hpp"

#include <glm/geometric.hpp>

namespace relievo::test {
namespace {

constexpr double kAspect = 1.5;

struct World {
    Dem dem;
    std::shared_ptr<HeightSampler> sampler = std::make_shared<HeightSampler>(dem.pyramid);
    const HeightSampler& ground = *sampler;

    explicit World(const Grid<float>& cells, std::size_t budget = 1 << 30)
        : dem{.size = cells.size(), .pyramid = pyramid_of(cells, {.budget = budget})} {}

    [[nodiscard]] TerrainCollider collider(double size = 100, double height = 20) const {
        return {place(dem, {.size = size, .vertical = {VerticalScale::Form::Height, height}}), sampler,
                sampler};
    }
};

/// -1..1, or far outside if it is behind the camera.
glm::dvec2 in_picture(const Camera& camera, const glm::dvec3& point) {
    const glm::dvec4 clip = camera.to_clip(kAspect, 1e-6, 1e6) * glm::dvec4(point - camera.position, 1);
    return clip.w > 0 ? glm::dvec2(clip) / clip.w : glm::dvec2(1e9);
}

/// 1 if the box just touches the edge of the picture.
double reach_in_picture(const Camera& camera, const Box& box) {
    double reach = 0;
    for (const glm::dvec3& corner : box.corners()) {
        const glm::dvec2 at = glm::abs(in_picture(camera, corner));
        reach = std::max({reach, at.x, at.y});
    }
    return reach;
}

} // namespace

TEST(HeightSampler, RaysMeetAPlaneWhereAlgebraSays) {
    // y = 20 * (0.2 + 0.001 * column + 0.002 * row), with cells 0.25 units wide.
    const World world(heights_from({401, 201}, [](int x, int y) { return 0.2 + (0.001 * x) + (0.002 * y); }),
                      4000);
    for_all(100, [&] {
        glm::dvec3 target(any_real(-49, 49), 0, any_real(-24, 24));
        target.y = 4 + (0.08 * (target.x + 50)) + (0.16 * (target.z + 25));
        const glm::dvec3 heading = direction(any_real(0, 360), any_real(-90, -15));
        const auto hit = world.collider().hit({target - heading * any_real(0.01, 500), heading});
        RC_ASSERT(glm::distance(hit.value_or(glm::dvec3(1e9)), target) < 1e-3);
    });
}

TEST(HeightSampler, FindsAOneCellTowerThatCoarseLevelsBlurAway) {
    Grid<float> cells({1001, 1001}, 0.0F);
    cells(333, 777) = 1;
    const World world(cells, 20000);
    const auto hit = world.collider().hit({{-80, 5, 27.7}, {1, 0, 0}});
    EXPECT_NEAR(hit.value_or(glm::dvec3(0)).x, -16.7 - 0.075, 1e-3);
    EXPECT_NEAR(world.ground.height_at({0.333, 0.777}), 1, 1e-9);
    EXPECT_FALSE(world.collider().hit({{-80, 5, 28}, {1, 0, 0}}));
}

TEST(HeightSampler, RaysPassThroughVoids) {
    const World world(heights_from({101, 101}, [](int x, int) { return x > 40 && x < 60 ? kVoid : 0.5; }));
    EXPECT_FALSE(world.collider().hit({{0, 50, 0}, {0, -1, 0}}));
    EXPECT_TRUE(world.collider().hit({{20, 50, 0}, {0, -1, 0}}));
}

TEST(Navigation, AFittedCameraShowsAllOfABoxLarge) {
    for_all(50, [] {
        const glm::dvec3 half(any_real(1, 50), any_real(0, 100), any_real(1, 50));
        const Box box{-half, half};
        const double reach = reach_in_picture(overview(box, kAspect), box);
        RC_ASSERT(reach <= 1);
        RC_ASSERT(reach > 0.9);
    });
}

TEST(Navigation, FlightDoesNotDependOnFrameRate) {
    const World world(rough_heights({200, 200}, 1));
    const Steering steering{.move = {0.3, 0, 1}, .turn = {0.4, 0.1}};
    const auto fly = [&](int frames) {
        Camera camera = overview(world.collider().placement.bounds(), kAspect);
        for (int i = 0; i < frames; ++i) {
            camera = steered(camera, world.collider(), steering, 2.0 / frames);
        }
        return camera.position;
    };
    EXPECT_GT(glm::distance(fly(6), overview(world.collider().placement.bounds(), kAspect).position), 50);
    EXPECT_LT(glm::distance(fly(6), fly(288)), 0.1);
}

TEST(Navigation, SpeedFollowsHeightAboveGround) {
    const World world(Grid<float>({2001, 2001}, 0.5F));
    const auto travel = [&](double altitude, bool fast) {
        const Camera start{.position = {0, 10 + altitude, 0}};
        return -steered(start, world.collider(), {.move = {0, 0, 1}, .fast = fast}, 0.1).position.z;
    };
    EXPECT_NEAR(travel(10, false) / travel(1, false), 10, 0.01);
    EXPECT_NEAR(travel(1, true) / travel(1, false), 4, 0.01);
}

TEST(Navigation, ADiveLevelsOutOverTheGroundAndTurnsBackAtTheEdge) {
    const World world(rough_heights({600, 330}, 5));
    const TerrainCollider collider = world.collider(100, 8);
    for (const Steering& held : {Steering{.move = {0, 0, 1}}, Steering{.move = {0, 0, 1}, .fast = true},
                                 Steering{.move = {0, -1, 0}}}) {
        Camera camera =
            held.move.z > 0 ? home_view(collider, {kAspect}) : Camera{.position = {0, 40, 10}, .pitch = -60};
        for (int frame = 0; frame < 400; ++frame) {
            camera = steered(camera, collider, held, 0.1);
            ASSERT_GT(camera.position.y - collider.floor_under(camera.position),
                      0.25 * cruising_height(collider))
                << frame;
            if (frame >= 150) {
                ASSERT_LT(glm::length(glm::max(
                              glm::abs(horizontal(camera.position)) - collider.placement.extent / 2.0, 0.0)),
                          1)
                    << frame;
                ASSERT_LT(camera.position.y - collider.floor_under(camera.position), 8) << frame;
                ASSERT_GT(camera.pitch, -20) << "the horizon is in view";
            }
        }
    }
}

TEST(Navigation, SinkingBesideTheTerrainKeepsItInTheMiddleOfTheView) {
    const World world(rough_heights({600, 330}, 5));
    const TerrainCollider collider = world.collider(100, 8);
    Camera camera = home_view(collider, {kAspect});
    for (int frame = 0; frame < 150; ++frame) {
        camera = steered(camera, collider, {.move = {0, -1, 0}}, 0.1);
        ASSERT_LT(glm::length(in_picture(camera, collider.placement.bounds().centre())), 0.6) << frame;
    }
    EXPECT_GT(camera.position.y, 8) << "it still looks down on the ground";
    EXPECT_LT(camera.position.y, 35);
}

TEST(Navigation, AWalkKeepsTheEyeAboveTheGroundAndStopsAtAVoid) {
    // It rises 0.1 units a unit to the north, and ends at z = -20.
    const World world(
        heights_from({101, 101}, [](int, int y) { return y < 30 ? kVoid : (100 - y) / 200.0; }));
    Camera camera{.pitch = -80};
    for (int frame = 0; frame < 2000; ++frame) {
        camera = walked(camera, world.collider(), {.move = {0, -1, 1}}, 0.05, 0.3);
        ASSERT_NEAR(camera.position.y, (0.1 * (50 - camera.position.z)) + 0.3, 0.06);
    }
    EXPECT_NEAR(camera.position.z, -20.25, 0.3);
}

TEST(Navigation, StandingOnASlopeTurnsNoFurtherThanGivesAView) {
    // It rises to the north at 45 degrees, so at a heading of h the ground ahead slopes by cos(h).
    const World world(heights_from({101, 101}, [](int, int y) { return (100 - y) / 100.0; }));
    const auto facing = [&](double height, double preferred) {
        return open_heading(world.collider(100, height), glm::dvec3(0), preferred);
    };
    EXPECT_EQ(facing(100, 10), 85);
    EXPECT_EQ(facing(100, -10), -85);
    EXPECT_EQ(facing(100, 160), 160);
    EXPECT_EQ(facing(10, 10), 10);
}

TEST(Navigation, AChangeOfLensKeepsItsPivotInPlace) {
    const Camera camera{.position = {3, 40, 60}, .heading = 20, .pitch = -30, .fov = 28};
    const glm::dvec3 pivot(30, 5, 10);
    EXPECT_LT(glm::distance(in_picture(with_fov(camera, 55, pivot), pivot), in_picture(camera, pivot)), 1e-9);
}

TEST(Tour, FliesShortAndLongLegsEquallyFast) {
    const World world(Grid<float>({9, 9}, 0.0F));
    const auto over = [](double x) { return Camera{.position = {x, 10, 0}, .pitch = -40}; };
    const Tour tour = Tour::flight({{"A", over(-40)}, {"B", over(-20)}, {"C", over(-19.5)}, {"D", over(38)}},
                                   world.collider(), {}, 10);
    const auto speed = [&](double at) {
        return (tour.at(at + 0.005, world.collider()).position.x - tour.at(at, world.collider()).position.x) /
               0.005;
    };
    for (int percent = 8; percent < 82; ++percent) {
        EXPECT_NEAR(speed(percent / 100.0) / speed(0.5), 1, 0.03) << percent;
    }
    EXPECT_LT(speed(0), 0.1 * speed(0.5));
    EXPECT_LT(speed(0.995), 0.1 * speed(0.5));
}

TEST(Tour, KeepsAViewpointsOwnTimeAndHold) {
    const World world(Grid<float>({9, 9}, 0.0F));
    const auto over = [](double x) { return Camera{.position = {x, 10, 0}, .pitch = -40}; };
    Scene scene{.viewpoints = {{"A", over(-40), {}, 1}, {"B", over(-39), 3, 2}, {"C", over(40)}},
                .picture = {.motion = Motion::Flight, .seconds = 10}};
    const Tour tour = tour_of(scene, {}, world.collider(), {});
    for (const auto& [seconds, x] :
         {std::pair(0.9, -40.0), {2.5, -39.5}, {4.0, -39.0}, {5.9, -39.0}, {8.0, 0.5}, {10.0, 40.0}}) {
        EXPECT_NEAR(tour.at(seconds / 10, world.collider()).position.x, x, 0.02) << seconds;
    }
    scene.picture.seconds = 2;
    EXPECT_EQ(tour_seconds(scene), 7);
}

TEST(Navigation, OrbitZoomAndPanKeepThePointUnderTheCursor) {
    const World world(rough_heights({120, 90}, 2));
    const TerrainCollider collider = world.collider();
    for_all(40, [&] {
        const Box bounds = collider.placement.bounds();
        const Camera camera = any_int(0, 3) == 0 ? top_view(bounds, kAspect) : overview(bounds, kAspect);
        const glm::dvec2 cursor(any_real(-0.3, 0.3), any_real(-0.3, 0.2));
        const glm::dvec3 point = point_along(camera.ray(cursor, kAspect), collider);
        const auto lies_at = [&](const Camera& moved, glm::dvec2 at) {
            return glm::distance(in_picture(moved, point), at) < 1e-6;
        };

        RC_ASSERT(lies_at(zoomed(camera, collider, point, any_real(0.3, 3)), cursor));
        const glm::dvec2 dragged = cursor + any_real(-0.2, 0.2);
        RC_ASSERT(lies_at(panned(camera, collider, point, camera.ray(dragged, kAspect)), dragged));
        RC_ASSERT(camera.orthographic() ||
                  lies_at(orbited(camera, collider, point, {any_real(-180, 180), any_real(-40, 5)}), cursor));
    });
}

TEST(Navigation, NothingBuriesTheCamera) {
    const World world(rough_heights({150, 100}, 3));
    for_all(20, [&] {
        TerrainCollider collider = world.collider();
        Camera camera = overview(collider.placement.bounds(), kAspect);
        for (int step = 0; step < 60; ++step) {
            const glm::dvec3 point =
                point_along(camera.ray({any_real(-1, 1), any_real(-1, 1)}, kAspect), collider);
            const TerrainCollider rescaled = world.collider(any_real(10, 1000), any_real(0, 100));
            const std::array moves{
                steered(camera, collider, {.move = {any_real(-1, 1), -1, 1}, .fast = true}, 0.3),
                zoomed(camera, collider, point, 0.05),
                orbited(camera, collider, point, {any_real(-90, 90), any_real(-30, 90)}),
                close_to(camera, collider, point), carried(camera, collider, rescaled, kAspect)};
            const int choice = any_int(0, 4);
            camera = moves.at(choice);
            collider = choice == 4 ? rescaled : collider;
            const glm::dvec2 uv = collider.placement.uv_at(camera.position);
            RC_ASSERT(uv != glm::clamp(uv, 0.0, 1.0) ||
                      camera.position.y > collider.placement.y_of(world.ground.height_at(UvPoint(uv))));
        }
    });
}

TEST(Navigation, HeightAndSizeKeepTheWholeTerrainInViewAndStillShowTheChange) {
    const World world(rough_heights({120, 90}, 2));
    const Camera home = overview(world.collider().placement.bounds(), kAspect);
    const auto reach = [&](double size, double height) {
        const TerrainCollider collider = world.collider(size, height);
        return reach_in_picture(carried(home, world.collider(), collider, kAspect),
                                collider.placement.bounds());
    };
    for (const double height : {10, 20, 100}) {
        for (const double size : {10, 100, 1000}) {
            EXPECT_GT(reach(size, height), 0.7) << size << " " << height;
            EXPECT_LT(reach(size, height), size > 100 ? 1.5 : 1.1) << size << " " << height;
        }
    }
    EXPECT_GT(reach(1000, 200), 1.2 * reach(100, 20));
}

TEST(Navigation, CloseByTheGroundInTheMiddleStaysThere) {
    const World world(rough_heights({120, 90}, 2));
    const Camera home = overview(world.collider().placement.bounds(), kAspect);
    const glm::dvec3 focus = point_along(home.axis(), world.collider());
    const Camera camera = carried(zoomed(home, world.collider(), focus, 0.2), world.collider(),
                                  world.collider(500, 40), kAspect);
    EXPECT_LT(glm::length(in_picture(camera, focus * glm::dvec3(5, 2, 5))), 1e-6);
}

TEST(Navigation, OneLongTiltStopsAtTheGroundAsManyShortOnesDo) {
    const World world(Grid<float>({9, 9}, 0.5F));
    const Camera home = overview(world.collider().placement.bounds(), kAspect);
    EXPECT_NEAR(orbited(home, world.collider(), {0, 10, 0}, {0, 80}).position.y, 10, 0.2);
}

} // namespace relievo::test
