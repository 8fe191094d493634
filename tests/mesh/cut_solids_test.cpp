// Surfaces and prints cut to random outlines, over random voids.
#include "export/print/print.hpp"
#include "mesh/rims.hpp"
#include "mesh/shoreline.hpp"
#include "support/any_dem.hpp"
#include "support/solids.hpp"

#include <numbers>

namespace relievo::test {
namespace {

/// Rings that may cross themselves and each other. On half cells, their corners and edges fall on the mesh's
/// own.
Polygon any_outline(glm::ivec2 size) {
    const bool snapped = any_int(0, 1) == 0;
    Polygon outline(any_int(1, 3));
    for (CellPoints& ring : outline) {
        for (int corners = any_int(3, 12); corners > 0; --corners) {
            const glm::dvec2 point(any_real(-2, size.x + 1), any_real(-2, size.y + 1));
            ring.emplace_back(snapped ? glm::round(2.0 * point) / 2.0 : point);
        }
    }
    return outline;
}

double area_within(const Rings& region) {
    double sum = 0;
    std::ranges::for_each(region, [&](const Ring& ring) { sum += area_of(ring); });
    return sum;
}

PrintSource any_print() {
    const Grid<float> heights = any_dem(24);
    const QuadMask footprint(heights);
    PrintSource source{
        .surface = any_int(0, 3) == 0 ? full_tin(heights, footprint)
                                      : triangulate(heights, footprint, {any_real(0, 0.1), 1'000'000}),
        .cell_mm = glm::dvec2(any_real(60, 200), any_real(60, 200)) / glm::dvec2(heights.size() - 1),
        .mm_per_height = any_real(0, 30),
        .settings = {.base_mm = any_real(7, 10)},
        .outline = any_int(0, 4) > 0 ? any_outline(heights.size()) : Polygon()};
    if (any_int(0, 2) == 0) {
        source.water_level = any_real(0.2, 0.6);
        source.water = shoreline(heights, source.water_level, [](glm::ivec2) { return true; });
    }
    if (any_int(0, 2) == 0) {
        source.tracks.push_back({kRed, any_outline(heights.size())});
    }
    source.coloured = any_int(0, 1) == 0;
    return source;
}

/// Discards a case whose outline misses the ground.
Print print_of(const PrintSource& source) {
    try {
        return make_print(source);
    } catch (const Error& error) {
        RC_PRE(std::string(error.what()) != "The DEM has no data within the cut.");
        throw;
    }
}

double closed_volume(const Print& print) {
    double volume = 0;
    for (const PrintTile& tile : print.tiles) {
        for (const PrintPart& part : tile.parts) {
            RC_ASSERT(is_closed(part.solid));
            RC_ASSERT(volume_of(part.solid) > -1e-6);
            volume += volume_of(part.solid);
        }
    }
    return volume;
}

} // namespace

TEST(CutSurfaces, CoverTheirOutlineAndKeepTheirHeights) {
    for_all(100, [] {
        const glm::ivec2 size(any_int(2, 30), any_int(2, 30));
        const Grid<float> heights = rough_heights(size, any_int(0, 999));
        const Lattice lattice(size, {any_real(0.5, 2), 1});
        const ClippedSurface surface(lattice.of(full_tin(heights, QuadMask(heights))));
        const Rings region = intersection_of(even_odd(lattice.of(any_outline(size))), surface.footprint());
        RC_PRE(!region.empty());
        const Tin piece = surface.piece(region, lattice.of(any_outline(size)), {});

        double covered = 0;
        for (auto corner = piece.corners.begin(); corner != piece.corners.end(); corner += 3) {
            const auto at = [&](int i) { return glm::dvec2(piece.points[corner[i]]); };
            const double doubled = -glm::determinant(glm::dmat2(at(1) - at(0), at(2) - at(0)));
            RC_ASSERT(doubled > 0);
            covered += doubled / 2;
            // In the middle of each triangle, too, it is the surface that it was cut from.
            const glm::dvec2 cell = (at(0) + at(1) + at(2)) / 3.0 / lattice.per_cell;
            const glm::ivec2 quad = glm::min(glm::ivec2(cell), size - 2);
            const double height =
                (piece.heights[corner[0]] + piece.heights[corner[1]] + piece.heights[corner[2]]) / 3.0;
            RC_ASSERT(std::abs(height - Quad::in(heights, quad).at(cell.x - quad.x, cell.y - quad.y)) < 1e-3);
        }
        RC_ASSERT(std::abs(covered - area_within(region)) < 2e-5 * area(piece.size));
    });
}

TEST(CutSurfaces, ArePartedWhereTheyWouldTouchAtAPoint) {
    const Tin tin = triangulate_region(
        {rectangle_ring({{0, 0}, {1000, 1000}}), rectangle_ring({{1000, 1000}, {2000, 2000}})}, {});
    EXPECT_EQ(rims_of(tin).size(), 2);
    EXPECT_EQ(std::ranges::count(tin.points, glm::ivec2(1000)), 0);
}

TEST(CutSolids, AreClosedAndTheirTilesHoldTheSameVolume) {
    for_all(120, [] {
        PrintSource source = any_print();
        const double whole = closed_volume(print_of(source));
        source.settings.tiles = {any_int(1, 4), any_int(2, 3)};
        const Print tiled = print_of(source);
        RC_ASSERT(std::abs(closed_volume(tiled) - whole) < (0.003 * whole) + 0.01);
    });
}

TEST(CutSolids, AreClosedWithNamesAndJoints) {
    for_all(120, [] {
        PrintSource source = any_print();
        source.name = std::array{"Rainier 8%", "山 é", "I", "مرحبا"}.at(any_int(0, 3));
        source.settings.name_on = any_int(0, 2) == 0 ? NamePlace::Plaque : NamePlace::Wall;
        source.settings.name_sunk = any_int(0, 1) == 0;
        source.settings.tiles = {any_int(1, 3), any_int(1, 2)};
        source.settings.joints = Joints::Pins;
        RC_ASSERT(closed_volume(print_of(source)) > 0);
    });
}

TEST(Shorelines, GoRoundALakeAtItsLevel) {
    const Grid<float> bowl = heights_from({41, 41}, [](int x, int y) { return std::hypot(x - 20, y - 20); });
    const Polygon shores = shoreline(bowl, 12.5F, [](glm::ivec2) { return true; });
    ASSERT_EQ(shores.size(), 1);
    for (const CellPoint point : shores.front()) {
        EXPECT_NEAR(distance(point, CellPoint(20, 20)), 12.5, 0.03);
    }
}

} // namespace relievo::test
