#include "terrain/lod/selection.hpp"

#include "core/strings.hpp"

#include <glm/geometric.hpp>

#include <set>

namespace relievo {
namespace {

/// A tile of a picture needs the ground just outside it, whose lines may reach in.
ViewState with_margin(ViewState view) {
    const Bounds part = view.part.grown(glm::dvec2(0.01));
    view.part = {glm::max(part.low, -1.0), glm::min(part.high, 1.0)};
    return view;
}

/// With morphing, a patch splits at this fraction of the tolerance, and its children have their own shape by
/// the time the parent's error reaches the tolerance itself.
constexpr double kMorphStart = 0.8;

/// A whole tile is then 1/8192 of a cell.
constexpr int kFinestLevel = -16;

class Selector {
public:
    Selector(const LodSource& data, const ViewState& view, const LodSettings& detail)
        : data_(data), view_(view), detail_(detail),
          frustum_(with_margin(view).to_part() * view.camera.to_clip(view.aspect(), 1, 2)),
          forward_(view.camera.forward()), cell_(data.placement.cell_size(data.cells)),
          pixels_at_one_(view.size.y / view.camera.span_at(1)) {}

    Selection run() && {
        const TileKey root = root_key(data_.cells);
        result_.patch_tiles.push_back({PatchTile::holding(root)});
        result_.relief_tiles.push_back({root});
        result_.sky_tiles.push_back({root});
        result_.drape_tiles.push_back({root});
        Patch patch{.key = root,
                    .tile = data_.find_tile(PatchTile::holding(root)),
                    .error_px = std::numeric_limits<double>::infinity(),
                    .relief = root,
                    .drape = root,
                    .sky = root};
        if (measure(patch, 0)) {
            add(patch);
        }
        // Both loops meet the patches that they add.
        for (int i = 0; i < std::ssize(result_.patches); ++i) {
            refine(i);
        }
        for (int i = 0; i < std::ssize(result_.patches); ++i) {
            balance(i);
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] double pixels_per_unit(const Patch& patch) const {
        return view_.camera.orthographic() ? pixels_at_one_
                                           : pixels_at_one_ / std::max(patch.distance, 1e-12);
    }

    /// Larger on screen and nearer its centre is more urgent, so coarse tiles come before their children.
    [[nodiscard]] double priority(const Patch& patch) const {
        const glm::dvec3 towards = patch.box.centre() - view_.camera.position;
        const double range = std::max(glm::length(towards), 1e-12);
        return patch.key.span() / range * (2 + (glm::dot(towards, forward_) / range));
    }

    /// Completes a patch that starts as a copy of its parent. False if there is nothing of it to see.
    /// `stray` is how far, in units of height, morphing may hold its mesh from its own heights.
    bool measure(Patch& patch, float stray) const {
        const glm::dvec2 last(data_.cells - 1);
        const glm::dvec2 origin = patch.key.origin();
        if (origin.x >= last.x || origin.y >= last.y) {
            return false;
        }
        const Placement& placement = data_.placement;
        Box box{placement.to_scene(UvPoint(origin / last), 0),
                placement.to_scene(UvPoint(patch.key.square(data_.cells).high / last), 0)};
        box.low.y = patch.box.low.y;
        box.high.y = patch.box.high.y;
        const PatchStats* stats = patch.tile != nullptr ? &patch.tile->stats(patch.key) : nullptr;
        if (stats != nullptr) {
            if (stats->bounds.empty()) {
                return false;
            }
            box.low.y = placement.y_of(stats->bounds.low);
            box.high.y = placement.y_of(stats->bounds.high);
        }
        patch.box = box;
        patch.distance = box.distance_to(view_.camera.position);
        if (stats != nullptr) {
            patch.error_px =
                std::min(patch.error_px, stats->error * placement.scale * pixels_per_unit(patch));
        }
        // A patch also shapes the nearest quads of its neighbours, which would pop if it left while they
        // show.
        const glm::dvec2 quad = cell_ * patch.key.span() / double{kPatchQuads};
        const glm::dvec3 margin(quad.x, (stray * placement.scale) + ((box.high.y - box.low.y) / 4), quad.y);
        const glm::dvec3& eye = view_.camera.position;
        box = data_.extruded(box);
        return frustum_.touches({box.low - margin - eye, box.high + margin - eye});
    }

    [[nodiscard]] bool too_coarse(const Patch& patch, glm::dvec2 texel_in_cells) const {
        const glm::dvec2 texel = texel_in_cells * cell_;
        return std::max(texel.x, texel.y) * pixels_per_unit(patch) > detail_.texel_px;
    }

    [[nodiscard]] bool needs_finer_relief(const Patch& patch) const {
        const int level = patch.key.level - ReliefTile::kDepth;
        return patch.relief == patch.key && level > 0 && too_coarse(patch, glm::dvec2(1 << level));
    }

    [[nodiscard]] bool needs_finer_drape(const Patch& patch) const {
        if (patch.drape != patch.key || patch.key.level <= kFinestLevel) {
            return false;
        }
        const DrapeLayout& layout = data_.drape;
        const int level = layout.level_of(patch.key);
        // The finer direction decides: the other may have run out of pixels long ago.
        const glm::dvec2 texel = std::ldexp(1.0, level) / layout.density * cell_;
        return level > 0 && too_coarse(patch, std::min(texel.x, texel.y) / cell_);
    }

    /// 0 if the patch is fine enough as it is.
    [[nodiscard]] double morph_of_children(const Patch& patch) const {
        if (detail_.error_px == 0 || patch.error_px > detail_.error_px) {
            return 1;
        }
        const double fraction = patch.error_px / detail_.error_px;
        return detail_.morph ? std::max(0.0, (fraction - kMorphStart) / (1 - kMorphStart)) : 0;
    }

    void refine(int index) {
        const Patch patch = result_.patches[index];
        const bool has_finer_heights = patch.key.level > 0;
        const double morph = morph_of_children(patch);
        const bool finer_relief = needs_finer_relief(patch);
        const bool finer_drape = needs_finer_drape(patch);
        if (!finer_relief && !finer_drape && (!has_finer_heights || morph == 0)) {
            return;
        }
        if (result_.triangles >= detail_.max_triangles) {
            result_.stopped_short = true;
            return;
        }

        Patch child = patch;
        child.tile = nullptr;
        child.morph = 0;
        if (has_finer_heights) {
            const TileKey tile = PatchTile::holding(patch.key.child(0));
            if (needed_.insert(tile).second) {
                result_.patch_tiles.push_back({tile, priority(patch)});
            }
            child.tile = data_.find_tile(tile);
            if (child.tile == nullptr) {
                return;
            }
            child.morph = static_cast<float>(morph);
        }
        const float stray = child.morph < 1 && has_finer_heights ? patch.tile->stats(patch.key).error : 0;
        split(index, child, stray, finer_relief, finer_drape);
    }

    void split(int index, const Patch& model, float stray, bool finer_relief, bool finer_drape) {
        result_.patches[index].leaf = false;
        result_.triangles -= kPatchTriangles;
        const Patch& parent = result_.patches[index];
        const bool finer_sky = finer_relief && detail_.sky_coarsening > 0 && parent.sky == parent.key &&
                               too_coarse(parent, glm::dvec2(1 << (parent.key.level - ReliefTile::kDepth)) /
                                                      detail_.sky_coarsening);
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            Patch child = model;
            child.key = model.key.child(quadrant);
            child.parent = index;
            if (!measure(child, stray)) {
                continue;
            }
            if (finer_relief) {
                child.relief = child.key;
                result_.relief_tiles.push_back({child.key, priority(child)});
            }
            if (finer_sky) {
                child.sky = child.key;
                result_.sky_tiles.push_back({child.key, priority(child)});
            }
            if (finer_drape) {
                child.drape = child.key;
                result_.drape_tiles.push_back({child.key, priority(child)});
            }
            const int added = add(child);
            result_.patches[index].children[quadrant] = added;
        }
    }

    int add(const Patch& patch) {
        result_.patches.push_back(patch);
        result_.triangles += kPatchTriangles;
        return static_cast<int>(result_.patches.size()) - 1;
    }

    /// Subdivides any neighbour that is too coarse to be stitched to, without changing its surface.
    void balance(int index) {
        for (const glm::ivec2 step :
             {glm::ivec2(-1, 0), glm::ivec2(1, 0), glm::ivec2(0, -1), glm::ivec2(0, 1)}) {
            while (result_.patches[index].leaf) {
                const int other = result_.neighbour(index, step);
                if (other == kNoPatch || result_.patches[other].key.level <=
                                             result_.patches[index].key.level + Selection::kMaxLevelsApart) {
                    break;
                }
                Patch model = result_.patches[other];
                model.tile = nullptr;
                model.morph = 0;
                split(other, model, 0, false, false);
            }
        }
    }

    const LodSource& data_;
    const ViewState& view_;
    const LodSettings& detail_;
    Frustum frustum_; ///< Around the camera's position.
    glm::dvec3 forward_;
    glm::dvec2 cell_;
    double pixels_at_one_;
    std::set<TileKey> needed_;
    Selection result_;
};

} // namespace

Box LodSource::extruded(Box box) const {
    box.low.y = floor.value_or(box.low.y);
    box.high.y = std::max(box.high.y, water.value_or(box.high.y));
    return box;
}

int Selection::neighbour(int from, glm::ivec2 step) const {
    const TileKey& key = patches[from].key;
    const TileKey target{key.level, key.x + step.x, key.y + step.y};
    int at = from;
    while (at != kNoPatch && patches[at].key != target.ancestor(patches[at].key.level - target.level)) {
        at = patches[at].parent;
    }
    while (at != kNoPatch && !patches[at].leaf && patches[at].key.level > target.level) {
        at = patches[at].children[target.ancestor(patches[at].key.level - 1 - target.level).quadrant()];
    }
    return at;
}

double Selection::error_px() const {
    std::vector<double> drawn(patches.size());
    double worst = 0;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        const Patch& patch = patches[i];
        drawn[i] =
            patch.morph < 1 ? std::lerp(drawn[patch.parent], patch.error_px, patch.morph) : patch.error_px;
        worst = patch.leaf ? std::max(worst, drawn[i]) : worst;
    }
    return worst;
}

TileKey root_key(glm::ivec2 cells) {
    TileKey root{.level = ReliefTile::kDepth};
    while (root.span() < std::max(cells.x, cells.y) - 1) {
        ++root.level;
    }
    return root;
}

Selection select(const LodSource& data, const ViewState& view, const LodSettings& detail) {
    return Selector(data, view, detail).run();
}

} // namespace relievo
