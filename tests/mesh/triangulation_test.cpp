// Adaptive meshes and solids, on random DEMs with voids.
#include "mesh/gaps.hpp"
#include "mesh/solid.hpp"
#include "support/any_dem.hpp"
#include "support/fixtures.hpp"
#include "support/property.hpp"
#include "support/solids.hpp"

#include <glm/geometric.hpp>

#include <random>
#include <set>

namespace relievo::test {
namespace {

/// The most that the triangles miss a valid cell by. Infinite if they leave one out.
double worst_miss(const Tin& tin, const Grid<float>& heights) {
    Grid<double> misses(heights.size(), std::numeric_limits<double>::infinity());
    for (auto corner = tin.corners.begin(); corner != tin.corners.end(); corner += 3) {
        const glm::dvec2 a(tin.points[corner[0]]);
        const glm::dmat2 sides(glm::dvec2(tin.points[corner[1]]) - a, glm::dvec2(tin.points[corner[2]]) - a);
        RC_ASSERT(glm::determinant(sides) < 0); // Anticlockwise, with y running south.
        const glm::ivec2 low =
            glm::min(tin.points[corner[0]], glm::min(tin.points[corner[1]], tin.points[corner[2]]));
        const glm::ivec2 high =
            glm::max(tin.points[corner[0]], glm::max(tin.points[corner[1]], tin.points[corner[2]]));
        for (const CellRect& cell : blocks_of({low, high + 1}, {1, 1})) {
            const glm::dvec2 part = glm::inverse(sides) * (glm::dvec2(cell.begin) - a);
            if (std::min({part.x, part.y, 1 - part.x - part.y}) > -1e-9) {
                const double height = (tin.heights[corner[0]] * (1 - part.x - part.y)) +
                                      (tin.heights[corner[1]] * part.x) + (tin.heights[corner[2]] * part.y);
                misses[cell.begin] = std::abs(height - heights[cell.begin]);
            }
        }
    }
    double worst = 0;
    for (std::size_t i = 0; i < misses.cells().size(); ++i) {
        worst = is_void(heights.cells()[i]) ? worst : std::max(worst, misses.cells()[i]);
    }
    return worst;
}

} // namespace

TEST(Triangulation, MeetsItsBoundAtEveryValidCellAndReportsWhatItAchieved) {
    for_all(120, [] {
        const Grid<float> heights = any_dem();
        const double bound = any_int(0, 3) == 0 ? 0 : any_real(0, 0.1);
        const Tin tin = triangulate(heights, QuadMask(heights), {bound, 1'000'000});
        RC_ASSERT(tin.error <= bound);
        RC_ASSERT(std::abs(worst_miss(tin, heights) - tin.error) < 1e-6);
    });
}

TEST(Triangulation, APyramidTakesFourTrianglesAndAHoleStaysOpen) {
    Grid<float> heights = heights_from(
        {41, 41}, [](int x, int y) { return 20 - std::max(std::abs(x - 20), std::abs(y - 20)); });
    EXPECT_EQ(triangulate(heights, QuadMask(heights), {0.01, 1000}).corners.size(), 3 * 4);

    heights.paste(Grid<float>({8, 6}, kVoid), {{0, 0}, {8, 6}}, {5, 9});
    const Tin tin = triangulate(heights, QuadMask(heights), {0.01, 1000});
    double covered = 0;
    for (auto corner = tin.corners.begin(); corner != tin.corners.end(); corner += 3) {
        covered -= glm::determinant(glm::dmat2(tin.points[corner[1]] - tin.points[corner[0]],
                                               tin.points[corner[2]] - tin.points[corner[0]])) /
                   2;
    }
    EXPECT_EQ(covered, (40 * 40) - (9 * 7)); // Every quad that touches a void.
}

TEST(Triangulation, SpendsItsBudgetAndNoMore) {
    const Grid<float> heights = with_voids(rough_heights({200, 150}, 2), 2);
    const QuadMask footprint(heights);
    const Tin small = triangulate(heights, footprint, {0, 4000});
    EXPECT_NEAR(small.corners.size() / 3.0, 3980, 20);
    const Tin large = triangulate(heights, footprint, {0, 20'000, true});
    EXPECT_LT(large.error, small.error / 2);
    EXPECT_NEAR(close_solid(large, {}).corners.size() / 3.0, 19'900, 100);
}

TEST(Triangulation, ABudgetBuysTheErrorThatWouldHaveCostAsMuch) {
    const Grid<float> heights = rough_heights({300, 300}, 4);
    const QuadMask footprint(heights);
    for (const double error : {0.05, 0.02, 0.01}) {
        const std::size_t cost = triangulate(heights, footprint, {error, 1'000'000}).corners.size() / 3;
        EXPECT_LT(triangulate(heights, footprint, {0, cost}).error, 1.15 * error) << cost;
    }
}

TEST(Solids, AreClosedAfterRoundingAndHoldTheVolumeUnderTheirSurface) {
    for_all(200, [] {
        Grid<float> heights = any_dem();
        if (any_int(0, 1) == 0) {
            fill_gaps_in(heights, Grid<float>(heights), {{0, 0}, {1, 1}});
        }
        const QuadMask footprint(heights);
        Tin tin = any_int(0, 3) == 0 ? full_tin(heights, footprint)
                                     : triangulate(heights, footprint, {any_real(0, 0.3), 1'000'000});
        const double scale = any_real(0, 50);
        const double lift = any_real(0.01, 5) - (scale * std::ranges::min(tin.heights));
        std::ranges::for_each(tin.heights, [&](float& height) { height = lift + (height * scale); });
        const Solid solid =
            close_solid(tin, {glm::dvec2(any_real(1, 300), any_real(1, 300)) / glm::dvec2(tin.size - 1)});

        RC_ASSERT(is_closed(solid));
        double volume = 0;
        double under_surface = 0;
        for (std::size_t i = 0; i < solid.corners.size(); i += 3) {
            const auto at = [&](std::size_t k) { return solid.vertices[solid.corners[i + (k % 3)]]; };
            const glm::dvec3 doubled =
                glm::cross(glm::dvec3(at(1)) - glm::dvec3(at(0)), glm::dvec3(at(2)) - glm::dvec3(at(0)));
            RC_ASSERT(glm::length(doubled) > 0);
            RC_ASSERT(doubled.z >= 0 || at(0).z + at(1).z + at(2).z == 0);
            volume += (at(0).x + at(1).x + at(2).x) * doubled.x / 6;
            under_surface += (static_cast<double>(at(0).z) + at(1).z + at(2).z) * doubled.z / 6;
        }
        RC_ASSERT(volume > 0 && std::abs((volume / under_surface) - 1) < 1e-6);
    });
}

} // namespace relievo::test
