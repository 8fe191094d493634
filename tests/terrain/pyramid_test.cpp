#include "support/fixtures.hpp"
#include "support/property.hpp"
#include "terrain/heights/pyramid.hpp"

#include <cstring>

namespace relievo::test {
namespace {

Grid<float> any_heights() {
    const unsigned seed = any_int(0, 9999);
    const Grid<float> heights = rough_heights({any_int(2, 400), any_int(2, 700)}, seed);
    return seed % 2 == 0 ? heights : with_voids(heights, seed);
}

Samples whole_level(const Pyramid& pyramid, int level) {
    return pyramid.read(level, full_rect(pyramid.size()));
}

bool same_bits(const Grid<float>& a, const Grid<float>& b) {
    return a.size() == b.size() && std::memcmp(a.cells().data(), b.cells().data(), a.bytes()) == 0;
}

} // namespace

TEST(Pyramid, KeepsAPlaneExactAtEveryLevelAndEdge) {
    for_all(30, [] {
        const glm::ivec2 size(any_int(40, 300), any_int(2, 300));
        const auto plane = [](double x, double y) { return 100 + (2 * x) - (0.5 * y); };
        const auto pyramid = pyramid_of(heights_from(size, plane));
        const int level = any_int(1, 5);
        const Samples samples = whole_level(*pyramid, level);
        for (int y = 0; y < samples.heights.rows(); ++y) {
            for (int x = 0; x < samples.heights.columns(); ++x) {
                const glm::ivec2 cell = glm::min(glm::ivec2(x, y) << level, size - 1);
                RC_ASSERT(std::abs(samples.heights(x, y) - plane(cell.x, cell.y)) < 1e-3);
                RC_ASSERT(samples.residual_error(x, y) < 1e-3);
            }
        }
    });
}

TEST(Pyramid, SlackBoundsEveryValidCell) {
    for_all(60, [] {
        const Grid<float> cells = any_heights();
        const int level = std::max(cells.columns(), cells.rows()) > 32 ? any_int(1, 4) : 1;
        const Samples samples = whole_level(*pyramid_of(cells), level);
        const Grid<float>& at = samples.heights;
        for (int y = 0; y < cells.rows(); ++y) {
            for (int x = 0; x < cells.columns(); ++x) {
                const glm::ivec2 quad = glm::min(glm::ivec2(x, y) >> level, at.size() - 2);
                const glm::ivec2 from = quad << level;
                const glm::dvec2 part = glm::dvec2(glm::ivec2(x, y) - from) /
                                        glm::dvec2(glm::min((quad + 1) << level, cells.size() - 1) - from);
                const Quad corners{at[quad], at(quad.x + 1, quad.y), at(quad.x, quad.y + 1), at[quad + 1]};
                // False where either is void.
                if (std::abs(corners.at(part.x, part.y) - cells(x, y)) >
                    samples.residual_error[quad] + 1e-5) {
                    RC_FAIL("A cell lies beyond the slack at " + std::to_string(x) + "," + std::to_string(y));
                }
            }
        }
    });
}

TEST(Pyramid, LosesNoGroundOnTheWayUp) {
    Grid<float> cells({300, 200}, kVoid);
    cells(77, 131) = 5;
    const auto pyramid = pyramid_of(cells);
    for (int level = 1; level <= 8; ++level) {
        const Samples samples = whole_level(*pyramid, level);
        EXPECT_EQ(samples.heights(77 >> level, 131 >> level), 5) << level;
    }
}

TEST(Pyramid, GivesTheSameSamplesWhateverItKeepsInMemory) {
    for_all(40, [] {
        const Grid<float> cells = any_heights();
        const auto roomy = pyramid_of(cells);
        const auto tight = pyramid_of(cells, {.budget = 3000});
        RC_ASSERT(tight->bytes() <= cells.bytes() + 4000);
        const int level = any_int(1, 2);
        const glm::ivec2 size = level_size(cells.size(), level);
        const glm::ivec2 begin(any_int(0, size.x - 1), any_int(0, size.y - 1));
        const CellRect rect{begin, begin + any_int(1, 80)};
        RC_ASSERT(same_bits(roomy->read(level, rect).heights, tight->read(level, rect).heights));
        RC_ASSERT(roomy->read(level, rect).residual_error == tight->read(level, rect).residual_error);
    });
}

TEST(Pyramid, CountsEveryCellOnce) {
    for_all(30, [] {
        const Grid<float> cells = any_heights();
        std::vector<float> valid;
        std::ranges::copy_if(cells.cells(), std::back_inserter(valid),
                             [](float cell) { return !std::isnan(cell); });
        RC_PRE(!valid.empty());
        const HeightStats stats = pyramid_of(cells, {.budget = std::size_t{1} << any_int(10, 24)})->stats();
        RC_ASSERT(stats.range.low == std::ranges::min(valid));
        RC_ASSERT(stats.range.high == std::ranges::max(valid));
        RC_ASSERT(stats.valid_fraction == static_cast<double>(valid.size()) / cells.cells().size());
    });
}

} // namespace relievo::test
