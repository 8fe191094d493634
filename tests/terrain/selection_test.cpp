#include "support/cameras.hpp"
#include "support/property.hpp"
#include "support/streamed.hpp"
#include "terrain/fixed_grid.hpp"
#include "terrain/lod/patch_mesh.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace relievo::test {
namespace {

using Triangle = std::array<glm::dvec3, 3>;

Grid<float> any_terrain(bool voids) {
    const unsigned seed = any_int(0, 9999);
    const bool tiny = seed % 8 == 0;
    const Grid<float> heights =
        rough_heights({any_int(2, tiny ? 12 : 520), any_int(tiny ? 2 : 30, 400)}, seed);
    return voids && !tiny && seed % 3 == 0 ? with_voids(heights, seed) : heights;
}

/// From skimming the ground to far outside, looking roughly at the terrain.
ViewState any_view(const Streamed& world) {
    const glm::dvec3 target = world.placement.to_scene({any_real(0, 1), any_real(0, 1)}, any_real(0.3, 0.9));
    Camera camera{.heading = any_real(0, 360), .pitch = any_real(-90, -3)};
    camera.position = target - camera.forward() * std::pow(10, any_real(0, 2.4));
    if (any_int(0, 7) == 0) {
        camera = top_view(world.placement.bounds(), 1.5);
    }
    const double aspect = any_real(0.6, 2);
    return {camera, glm::dvec2(aspect, 1) * static_cast<double>(any_int(100, 500))};
}

std::vector<Triangle> triangles_in(const PatchMesh& mesh) {
    const std::vector<std::uint32_t> indices = grid_indices(kPatchRanks);
    std::vector<Triangle> triangles;
    for (const MeshPatch& patch : mesh.patches) {
        const auto vertices = patch.vertices();
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const auto corner = [&](int k) { return glm::dvec3(vertices[indices[i + k]].position); };
            triangles.push_back({corner(0), corner(1), corner(2)});
        }
    }
    return triangles;
}

double area_from_above(const Triangle& t) {
    return glm::cross(t[1] - t[0], t[2] - t[0]).y / 2;
}

/// The mesh's y over each cell, in scene units; void where there is no mesh.
Grid<float> drawn_heights(Streamed& world, const ViewState& view, const LodSettings& detail) {
    const LodSource data = world.lod_source();
    const glm::dvec3 eye = view.camera.position;
    const glm::dvec2 last(data.cells - 1);
    Grid<float> drawn(data.cells, kVoid);
    for (Triangle t : triangles_in(build_mesh(select(data, view, detail), data, eye))) {
        for (glm::dvec3& corner : t) {
            const glm::dvec2 cell = glm::round(world.placement.uv_at(corner + eye) * last * 64.0) / 64.0;
            corner = {cell.x, corner.y + eye.y, cell.y};
        }
        const double area = area_from_above(t);
        const glm::ivec3 low(glm::min(t[0], glm::min(t[1], t[2])));
        const glm::ivec3 high(glm::max(t[0], glm::max(t[1], t[2])));
        for (int y = low.z; area > 0 && y <= high.z; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::dvec3 at(x, 0, y);
                const glm::dvec3 weights(area_from_above({at, t[1], t[2]}), area_from_above({t[0], at, t[2]}),
                                         area_from_above({t[0], t[1], at}));
                if (std::min({weights.x, weights.y, weights.z}) >= 0) {
                    drawn(x, y) = glm::dot(weights, glm::dvec3(t[0].y, t[1].y, t[2].y)) / area;
                }
            }
        }
    }
    return drawn;
}

/// Calls `visit(cell, pixels per scene unit)` for each valid cell in the picture.
template <class Visit>
void for_visible_cells(const Grid<float>& cells, const Placement& placement, const ViewState& view,
                       Visit visit) {
    const Camera& camera = view.camera;
    const glm::dmat4 to_clip = camera.to_clip(view.aspect(), 1e-6, 1e6);
    for (int y = 0; y < cells.rows(); ++y) {
        for (int x = 0; x < cells.columns(); ++x) {
            const glm::dvec2 uv = glm::dvec2(x, y) / glm::dvec2(cells.size() - 1);
            const glm::dvec3 offset = placement.to_scene(UvPoint(uv), cells(x, y)) - camera.position;
            const glm::dvec4 clip = to_clip * glm::dvec4(offset, 1);
            if (std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w) {
                const double span = 2 * glm::length(offset) * std::tan(glm::radians(22.5));
                visit(glm::ivec2(x, y), view.size.y / (camera.orthographic() ? camera.ortho_height : span));
            }
        }
    }
}

} // namespace

TEST(Selection, CoversVisibleGroundOnceWhileTilesArrive) {
    for_all(60, [] {
        const Grid<float> cells = any_terrain(true);
        Streamed world(cells, std::pow(10, any_real(0, 2)));
        world.image_pixels = glm::ivec2(any_int(16, 20000));
        world.withheld = [every = any_int(2, 9)](const TileKey& key) {
            return (key.x + key.y + key.level) % every == 0;
        };
        const ViewState view = any_view(world);
        const Selection selection =
            select(world.lod_source(), view, {.error_px = any_real(1, 8), .morph = true});

        // Probe just inside each cell's quad, so that no probe lies on a border.
        const glm::dvec2 last(cells.size() - 1);
        const auto probe = [&](glm::ivec2 cell) { return glm::min(glm::dvec2(cell) + 1e-7, last - 1e-7); };
        Grid<int> covers(cells.size(), 0);
        for (const Patch& patch : selection.patches) {
            const glm::dvec2 from = patch.key.origin();
            const CellRect near =
                CellRect{from, from + patch.key.span() + 2.0}.clipped(full_rect(cells.size()));
            for (int y = near.begin.y; patch.leaf && y < near.end.y; ++y) {
                for (int x = near.begin.x; x < near.end.x; ++x) {
                    covers(x, y) +=
                        glm::floor((probe({x, y}) - from) / patch.key.span()) == glm::dvec2(0) ? 1 : 0;
                }
            }
        }
        RC_ASSERT(std::ranges::max(covers.cells()) <= 1);
        int bare = 0;
        for_visible_cells(cells, world.placement, view,
                          [&](glm::ivec2 cell, double) { bare += 1 - covers[cell]; });
        RC_ASSERT(bare == 0);
    });
}

TEST(Selection, TheStitchedMeshIsWithinTheToleranceOfEveryVisibleCell) {
    for_all(80, [] {
        const Grid<float> cells = any_terrain(true);
        Streamed world(cells, std::pow(10, any_real(0, 2)));
        const ViewState view = any_view(world);
        const LodSettings detail{.error_px = any_real(1, 6), .morph = any_int(0, 1) == 1};
        RC_ASSERT(select(world.lod_source(), view, detail).error_px() <= detail.error_px);

        const Grid<float> drawn = drawn_heights(world, view, detail);
        double worst = 0;
        for_visible_cells(cells, world.placement, view, [&](glm::ivec2 cell, double pixels_per_unit) {
            const double error = std::abs(drawn[cell] - world.placement.y_of(cells[cell])) * pixels_per_unit;
            worst = std::isnan(error) ? 1e9 : std::max(worst, error);
        });
        RC_ASSERT(worst <= detail.error_px);
    });
}

TEST(PatchMesh, IsOneSheetWithNoCrackFoldOrTJunction) {
    for_all(60, [] {
        Streamed world(any_terrain(false), std::pow(10, any_real(0, 2.5)));
        world.image_pixels = glm::ivec2(any_int(16, 8000));
        world.withheld = [every = any_int(2, 12)](const TileKey& key) {
            return (key.x + key.y + key.level) % every == 0;
        };
        // From high enough that nothing is culled.
        const glm::dvec3 summit = world.placement.to_scene({any_real(0, 1), any_real(0, 1)}, 1);
        const ViewState wide{.camera = {.position = summit + glm::dvec3(0, 250, 0), .pitch = -90},
                             .size = glm::dvec2(any_int(50, 2000))};
        const LodSource data = world.lod_source();
        const Selection selection =
            select(data, wide, {.error_px = any_real(0.5, 8), .morph = any_int(0, 1) == 1});

        // Every edge must be met by its reverse, bit for bit, unless it lies on the rim.
        std::map<std::array<double, 6>, int> unmatched;
        double area = 0;
        for (const Triangle& t : triangles_in(build_mesh(selection, data, glm::dvec3(0)))) {
            RC_ASSERT(area_from_above(t) >= 0);
            area += area_from_above(t);
            for (int k = 0; k < 3; ++k) {
                const glm::dvec3 a = t[k];
                const glm::dvec3 b = t[(k + 1) % 3];
                ++unmatched[{a.x, a.y, a.z, b.x, b.y, b.z}];
                --unmatched[{b.x, b.y, b.z, a.x, a.y, a.z}];
            }
        }
        const glm::vec2 rim(world.placement.extent / 2.0);
        for (const auto& [e, count] : unmatched) {
            const bool on_rim =
                (e[0] == e[3] && std::abs(e[0]) == rim.x) || (e[2] == e[5] && std::abs(e[2]) == rim.y);
            if (count != 0 && !on_rim) {
                RC_FAIL(fmt::format("An open edge from {},{} to {},{}", e[0], e[2], e[3], e[5]));
            }
        }
        RC_ASSERT(std::abs((area / (4.0 * rim.x * rim.y)) - 1) < 1e-5);
    });
}

TEST(PatchMesh, MorphingKeepsAnApproachFromPopping) {
    const Grid<float> cells = rough_heights({200, 150}, 5);
    Streamed world(cells, 20);
    const auto pops = [&](bool morph) {
        ViewState view{.camera = overview(world.placement.bounds(), 1.5), .size = {450, 300}};
        view.camera.position -= view.camera.forward() * 60.0;
        const LodSettings detail{.error_px = 6, .morph = morph};
        Grid<float> before = drawn_heights(world, view, detail);
        int count = 0;
        for (int step = 0; step < 100; ++step) {
            view.camera.position += view.camera.forward() * 0.6;
            const Grid<float> after = drawn_heights(world, view, detail);
            for_visible_cells(cells, world.placement, view, [&](glm::ivec2 cell, double pixels_per_unit) {
                count += std::abs(after[cell] - before[cell]) * pixels_per_unit > 1 ? 1 : 0;
            });
            before = after;
        }
        return count;
    };
    // Cells that jump by over a pixel. Stitching still reshapes the outermost quads of a patch, which shows
    // beside a spike.
    EXPECT_GT(pops(false), 2000);
    EXPECT_LT(pops(true), 20);
}

TEST(Selection, CostFollowsThePictureAndNotTheFile) {
    const auto triangles = [](int side) {
        const auto hills = [&](int x, int y) {
            return 0.5 + (0.3 * std::sin(20.0 * x / side) * std::cos(14.0 * y / side));
        };
        Streamed world(heights_from({side, side}, hills), 20);
        const ViewState view = ViewState{overview(world.placement.bounds(), 2), {600, 300}};
        return select(world.lod_source(), view, {}).triangles;
    };
    EXPECT_LE(triangles(2049), 1.2 * triangles(513));
}

TEST(Selection, WithNoToleranceTheMeshIsTheFixedGrid) {
    const Grid<float> cells = rough_heights({41, 41}, 2);
    Streamed world(cells, 20);
    const LodSource data = world.lod_source();
    const ViewState view = ViewState{overview(world.placement.bounds(), 1), {10, 10}};
    const auto key_of = [](const Triangle& t) {
        const glm::ivec3 centre(glm::round((t[0] + t[1] + t[2]) * 16.0));
        return std::array{centre.x, centre.y, centre.z};
    };

    std::multiset<std::array<int, 3>> drawn;
    for (const Triangle& t :
         triangles_in(build_mesh(select(data, view, {.error_px = 0}), data, glm::dvec3(0)))) {
        if (area_from_above(t) > 0) {
            drawn.insert(key_of(t));
        }
    }
    std::multiset<std::array<int, 3>> exported;
    const Mesh grid = displace(cells, world.placement);
    for (std::size_t i = 0; i < grid.indices.size(); i += 3) {
        const auto corner = [&](int k) { return glm::dvec3(grid.vertices[grid.indices[i + k]].position); };
        exported.insert(key_of({corner(0), corner(1), corner(2)}));
    }
    EXPECT_EQ(drawn, exported);
}

TEST(Selection, APointOnAPatchOfAPlaneLiesOnThePlane) {
    const auto plane = [](double x, double y) { return (x / 400) + (y / 150); };
    Streamed world(heights_from({101, 75}, plane), 20);
    const LodSource data = world.lod_source();
    const ViewState view{.camera = top_view(world.placement.bounds(), 1.5), .size = {300, 200}};
    const PatchMesh mesh = build_mesh(select(data, view, {}), data, {});
    ASSERT_FALSE(mesh.patches.empty());
    for (int patch = 0; patch < std::ssize(mesh.patches); ++patch) {
        const Bounds square = mesh.patches[patch].key.square(data.cells);
        for (const glm::dvec2 uv : {glm::dvec2(0.03, 0.21), {0.6, 0.47}, {0.99, 0.98}}) {
            const glm::dvec2 cell = square.low + square.size() * uv;
            EXPECT_NEAR(point_on(mesh, patch, data, {}, cell).y, world.placement.y_of(plane(cell.x, cell.y)),
                        1e-3);
        }
    }
}

} // namespace relievo::test
