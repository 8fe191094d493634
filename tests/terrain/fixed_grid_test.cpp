#include "support/fixtures.hpp"
#include "terrain/fixed_grid.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <set>

namespace relievo::test {
namespace {

constexpr glm::ivec2 kCells(61, 41);

/// Curved, and different from each of its mirror images. Bilinear in cells, so interpolation is exact.
double saddle(double column, double row) {
    return 0.1 + (0.005 * column) + (0.002 * row) + (0.0002 * column * row);
}

Mesh mesh_of(const Grid<float>& cells, int num, Sampling sampling = Sampling::Bilinear) {
    const Dem dem{.size = cells.size(),
                  .pyramid = pyramid_of(cells),
                  .nearest = std::make_shared<MemoryHeights>(cells)};
    return displace(sample_fixed_grid(dem, num, sampling), place(dem, {.size = 120}));
}

class FixedGrid : public testing::TestWithParam<int> {
protected:
    const int num = GetParam();
    const int ranks = (2 * num) + 1;
};

} // namespace

TEST_P(FixedGrid, HasTheDesignedCountsAndUsesEveryVertex) {
    const Mesh mesh = mesh_of(heights_from(kCells, saddle), num);
    EXPECT_EQ(mesh.vertices.size(), ranks * ranks);
    EXPECT_EQ(mesh.indices.size(), 24 * num * num);
    EXPECT_EQ(std::set(mesh.indices.begin(), mesh.indices.end()).size(), mesh.vertices.size());
    EXPECT_EQ(std::ranges::max(mesh.indices), mesh.vertices.size() - 1);
    EXPECT_EQ(vertices_of(num), mesh.vertices.size());
    EXPECT_EQ(3 * triangles_of(num), mesh.indices.size());
}

TEST_P(FixedGrid, RunsFromTheSouthWestAndFollowsTheSurfaceWithItsNormals) {
    const Mesh mesh = mesh_of(heights_from(kCells, saddle), num);
    for (int i = 0; i < ranks; ++i) {
        for (int j = 0; j < ranks; ++j) {
            const MeshVertex& vertex = mesh.vertices[(i * ranks) + j];
            const glm::dvec2 uv = glm::dvec2(j, i) / (2.0 * num);
            const double column = 60 * uv.x;
            const double row = 40 * (1 - uv.y);
            const glm::dvec3 position((120 * uv.x) - 60, 20 * saddle(column, row), 40 - (80 * uv.y));
            // A cell is 2 units wide, and rows run towards +Z.
            const glm::dvec3 normal(-20 * (0.005 + (0.0002 * row)) / 2, 1,
                                    -20 * (0.002 + (0.0002 * column)) / 2);
            ASSERT_LT(glm::distance(glm::dvec2(vertex.uv), uv), 1e-6);
            ASSERT_LT(glm::distance(glm::dvec3(vertex.position), position), 1e-4) << i << "," << j;
            ASSERT_LT(glm::distance(glm::dvec3(vertex.normal), glm::normalize(normal)), 1e-4)
                << i << "," << j;
        }
    }
}

TEST_P(FixedGrid, WindsAnticlockwiseAndSplitsFromSouthEastToNorthWest) {
    const Mesh mesh = mesh_of(heights_from(kCells, saddle), num);
    const double half_cell = 120.0 * 80 / (8 * num * num);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](int k) {
            return glm::dvec3(mesh.vertices[mesh.indices[first + (k % 3)]].position);
        };
        ASSERT_NEAR(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2, half_cell,
                    half_cell * 1e-3);
        for (int k = 0; k < 3; ++k) {
            const glm::dvec3 edge = corner(k + 1) - corner(k);
            ASSERT_GE(edge.x * edge.z, 0) << "south-east is +X and +Z";
        }
    }
}

TEST_P(FixedGrid, NearestFollowsTheUnityRuleWithoutWrapping) {
    const Grid<float> cells = rough_heights(kCells, 1);
    const Mesh mesh = mesh_of(cells, num, Sampling::Nearest);
    for (int i = 0; i < ranks; ++i) {
        for (int j = 0; j < ranks; ++j) {
            const int column = std::min(61 * j / (2 * num), 60);
            const int from_bottom = std::min(41 * i / (2 * num), 40);
            ASSERT_FLOAT_EQ(mesh.vertices[(i * ranks) + j].position.y, 20 * cells(column, 40 - from_bottom));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Nums, FixedGrid, testing::Values(1, 2, 7, 20, 129, 200));

TEST(FixedGridSampling, FiltersStripesThatWouldAlias) {
    for (const int period : {2, 5, 7}) {
        const auto stripes = [&](int x, int y) { return 0.5 + (0.5 * std::cos(6.2832 * (x + y) / period)); };
        const Mesh mesh = mesh_of(heights_from({701, 421}, stripes), 10);
        for (int i = 1; i < 20; ++i) {
            for (int j = 1; j < 20; ++j) {
                ASSERT_NEAR(mesh.vertices[(i * 21) + j].position.y, 10, 0.3) << period;
            }
        }
    }
}

TEST(FixedGridSampling, ReproducesTheCellsWhenThereIsAVertexForEach) {
    const Grid<float> cells = rough_heights({65, 65}, 3);
    EXPECT_EQ(sample_fixed_grid({.pyramid = pyramid_of(cells)}, 32, Sampling::Bilinear), cells);
}

TEST(FixedGridSampling, AVoidLosesItsSixTrianglesAndSpoilsNoNormal) {
    Grid<float> cells({21, 21}, 0.5F);
    cells(5, 8) = kVoid;
    const Mesh mesh = mesh_of(cells, 10);
    EXPECT_EQ(mesh.indices.size(), 3 * (800 - 6));
    EXPECT_EQ(std::ranges::count(mesh.indices, (12 * 21) + 5), 0);
    for (const MeshVertex& vertex : mesh.vertices) {
        ASSERT_EQ(vertex.normal, glm::vec3(0, 1, 0));
    }
}

} // namespace relievo::test
