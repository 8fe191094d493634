#include "terrain/lod/patch_mesh.hpp"

#include "terrain/cut.hpp"

#include <array>
#include <ranges>

namespace relievo {
namespace {

template <class T>
using PerRank = std::array<T, kPatchRanks>;

/// Indexed [row from the north][column].
using PatchValues = PerRank<PerRank<float>>;

constexpr std::array<glm::ivec2, 4> kPatchSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The ranks that a patch shares with the neighbour `step` (-1, 0 or 1) squares away along an axis.
auto shared_ranks(int step) {
    return std::views::iota(step > 0 ? kPatchQuads : 0, step < 0 ? 1 : kPatchRanks);
}

/// Where the ranks of a patch lie among the quads of its parent, along one axis.
struct InParent {
    PerRank<int> before{};
    PerRank<int> after{};
    PerRank<float> fraction{};

    InParent(const Axis& axis, int square) {
        for (int i = 0; i < kPatchRanks; ++i) {
            const int sample = (square * kPatchQuads) + i;
            before[i] = (((square % 2) * kPatchQuads) + i) / 2;
            after[i] = before[i] + (i % 2);
            fraction[i] = i % 2 == 0 ? 0 : axis.fraction(sample, sample - 1, sample + 1);
        }
    }
};

/// Works out the drawn heights of every patch, from the root down.
///
/// A vertex moves from the parent's surface to its own height by the least morph of the patches that touch
/// it, and a coarser leaf counts as 0. So patches of one level agree along their edges, and an edge that
/// faces a coarser leaf stays on that leaf's edge however far it is subdivided.
class Morpher {
public:
    Morpher(const Selection& selection, glm::ivec2 cells)
        : selection_(selection), cells_(cells), heights_(selection.patches.size()),
          done_(selection.patches.size(), false) {}

    std::vector<PatchValues> run() && {
        for (int i = 0; i < std::ssize(heights_); ++i) {
            heights_[i] = morphed(i);
            done_[i] = true;
        }
        return std::move(heights_);
    }

private:
    [[nodiscard]] PatchValues parent_surface(const Patch& patch) const {
        const PatchValues& parent = heights_[patch.parent];
        const InParent across({cells_.x, patch.key.level}, patch.key.x);
        const InParent down({cells_.y, patch.key.level}, patch.key.y);
        PatchValues surface;
        for (int y = 0; y < kPatchRanks; ++y) {
            const auto& north = parent[down.before[y]];
            const auto& south = parent[down.after[y]];
            for (int x = 0; x < kPatchRanks; ++x) {
                const int west = across.before[x];
                const int east = across.after[x];
                surface[y][x] = Quad{north[west], north[east], south[west], south[east]}.at(
                    across.fraction[x], down.fraction[y]);
            }
        }
        return surface;
    }

    [[nodiscard]] PatchValues morphed(int index) const {
        const Patch& patch = selection_.patches[index];
        PatchValues heights = patch.parent == kNoPatch ? PatchValues{} : parent_surface(patch);
        PatchValues weights;
        std::ranges::for_each(weights, [&](auto& row) { row.fill(patch.morph); });

        for (const glm::ivec2 step :
             {glm::ivec2(-1, -1), {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
            const int other = selection_.neighbour(index, step);
            if (other == kNoPatch) {
                continue;
            }
            const Patch& neighbour = selection_.patches[other];
            const bool level = neighbour.key.level == patch.key.level;
            // Copy what is settled instead of working it out again: two tiles may fill a void differently.
            const bool settled = level && done_[other];
            for (const int y : shared_ranks(step.y)) {
                for (const int x : shared_ranks(step.x)) {
                    weights[y][x] = level && !settled ? std::min(weights[y][x], neighbour.morph) : 0;
                    if (settled) {
                        heights[y][x] =
                            heights_[other][y - (step.y * kPatchQuads)][x - (step.x * kPatchQuads)];
                    }
                }
            }
        }

        for (int y = 0; patch.morph > 0 && y < kPatchRanks; ++y) {
            for (int x = 0; x < kPatchRanks; ++x) {
                const float weight = weights[y][x];
                heights[y][x] =
                    (heights[y][x] * (1 - weight)) + (patch.tile->height(patch.key, x, y) * weight);
            }
        }
        return heights;
    }

    const Selection& selection_;
    glm::ivec2 cells_;
    std::vector<PatchValues> heights_;
    std::vector<bool> done_;
};

class Emitter {
public:
    Emitter(const Selection& selection, const LodSource& data, const glm::dvec3& eye)
        : selection_(selection), data_(data), eye_(eye), heights_(Morpher(selection, data.cells).run()) {}

    PatchMesh run() && {
        mesh_.patches.reserve(selection_.triangles / kPatchTriangles);
        if (!selection_.patches.empty()) {
            visit(0);
        }
        return std::move(mesh_);
    }

private:
    /// Depth first, which keeps a tile's patches together; near first, which spares hidden pixels.
    void visit(int index) {
        const Patch& patch = selection_.patches[index];
        if (patch.leaf) {
            add_to_batch(patch);
            add_patch(index);
            return;
        }
        std::array<int, 4> children = patch.children;
        std::ranges::sort(children, {}, [&](int child) {
            return std::pair(child == kNoPatch ? 0 : selection_.patches[child].distance, child);
        });
        for (const int child : children) {
            if (child != kNoPatch) {
                visit(child);
            }
        }
    }

    void add_to_batch(const Patch& patch) {
        auto& batches = mesh_.batches;
        if (batches.empty() || batches.back().relief != patch.relief || batches.back().drape != patch.drape ||
            batches.back().count == PatchBatch::kMaxPatches) {
            batches.push_back({.first = static_cast<int>(mesh_.patches.size()),
                               .relief = patch.relief,
                               .drape = patch.drape,
                               .sky = patch.sky,
                               .lowest = patch.box.low.y,
                               .distance = patch.distance});
        }
        batches.back().lowest = std::min(batches.back().lowest, patch.box.low.y);
        batches.back().distance = std::min(batches.back().distance, patch.distance);
        ++batches.back().count;
    }

    /// Scene offsets from the eye of a patch's columns (axis 0) or rows (axis 1).
    [[nodiscard]] PerRank<float> offsets(const TileKey& key, int axis) const {
        const Axis samples{data_.cells[axis], key.level};
        const int first = (axis == 0 ? key.x : key.y) * kPatchQuads;
        PerRank<float> result{};
        for (int i = 0; i < kPatchRanks; ++i) {
            const double uv = samples.position(first + i) / (samples.cells - 1);
            result[i] =
                static_cast<float>(((uv - 0.5) * data_.placement.extent[axis]) - horizontal(eye_)[axis]);
        }
        return result;
    }

    void add_patch(int index) {
        const TileKey& key = selection_.patches[index].key;
        MeshPatch& patch =
            mesh_.patches.emplace_back(MeshPatch{key, offsets(key, 0), offsets(key, 1), heights_[index]});
        for (auto& row : patch.up) {
            std::ranges::for_each(
                row, [&](float& up) { up = static_cast<float>(data_.placement.y_of(up) - eye_.y); });
        }
        std::ranges::transform(kPatchSides, patch.strides.begin(), [&](glm::ivec2 step) {
            const int other = selection_.neighbour(index, step);
            return static_cast<std::uint8_t>(
                other == kNoPatch ? 1 : 1 << (selection_.patches[other].key.level - key.level));
        });
    }

    const Selection& selection_;
    const LodSource& data_;
    glm::dvec3 eye_;
    std::vector<PatchValues> heights_;
    PatchMesh mesh_;
};

} // namespace

std::array<PatchVertex, kPatchVertices> MeshPatch::vertices() const {
    std::array<PatchVertex, kPatchVertices> result{};
    const auto vertex = [&](int x, int y) -> PatchVertex& {
        return result[((kPatchQuads - y) * kPatchRanks) + x];
    };
    for (int y = 0; y < kPatchRanks; ++y) {
        for (int x = 0; x < kPatchRanks; ++x) {
            vertex(x, y) = {{east[x], up[y][x], south[y]}, static_cast<float>(key.level)};
        }
    }
    // A vertex part-way along a coarser neighbour's edge would let pixels through, so it joins the one before
    // it. Joining towards the north-west never folds a triangle over, even in a corner.
    for (std::size_t side = 0; side < kPatchSides.size(); ++side) {
        const int stride = strides[side];
        for (const int y : shared_ranks(kPatchSides[side].y)) {
            for (const int x : shared_ranks(kPatchSides[side].x)) {
                vertex(x, y) = vertex(x & -stride, y & -stride);
            }
        }
    }
    return result;
}

void apply_cut(PatchMesh& mesh, const LodSource& data) {
    if (!data.placement.cut) {
        return;
    }
    const glm::dvec2 last(data.cells - 1);
    std::vector<Cut::Side> sides;
    for (const MeshPatch& patch : mesh.patches) {
        const Bounds square = patch.key.square(data.cells);
        sides.push_back(data.placement.cut->side_of({square.low / last, square.high / last}));
    }
    const PatchMesh whole = std::exchange(mesh, {});
    for (const Cut::Side side : {Cut::Side::Inside, Cut::Side::Across, Cut::Side::Outside}) {
        for (const PatchBatch& batch : whole.batches) {
            PatchBatch part = batch;
            part.first = static_cast<int>(mesh.patches.size());
            for (int i = batch.first; i < batch.first + batch.count; ++i) {
                if (sides[i] == side) {
                    mesh.patches.push_back(whole.patches[i]);
                }
            }
            part.count = static_cast<int>(mesh.patches.size()) - part.first;
            part.cut = side == Cut::Side::Across;
            if (part.count > 0 && side != Cut::Side::Outside) {
                mesh.batches.push_back(part);
            }
        }
    }
}

glm::vec3 point_on(const PatchMesh& mesh, int patch, const LodSource& data, const glm::dvec3& eye,
                   glm::dvec2 cell) {
    const Bounds square = mesh.patches[patch].key.square(data.cells);
    const double quad = mesh.patches[patch].key.span() / kPatchQuads;
    const glm::ivec2 rank =
        glm::min(glm::ivec2((cell - square.low) / quad), glm::ivec2(glm::ceil(square.size() / quad)) - 1);
    const glm::dvec2 corner = square.low + glm::dvec2(rank) * quad;
    const glm::dvec2 part = (cell - corner) / (glm::min(corner + quad, square.high) - corner);
    const auto y = [&](int east, int south) { return mesh.patches[patch].up[rank.y + south][rank.x + east]; };
    glm::vec3 position = data.placement.to_scene(to_uv(CellPoint(cell), data.cells), 0) - eye;
    position.y = static_cast<float>(Quad{y(0, 0), y(1, 0), y(0, 1), y(1, 1)}.at(part.x, part.y));
    return position;
}

PatchMesh build_mesh(const Selection& selection, const LodSource& data, const glm::dvec3& eye) {
    return Emitter(selection, data, eye).run();
}

} // namespace relievo
