#include "render/surface.hpp"

namespace relievo {
namespace {

/// Bounds the memory of the mesh, which only needle-like exaggeration would take further.
constexpr std::size_t kMostAutomaticTriangles = 6'000'000;

} // namespace

Surface::Surface(const std::shared_ptr<const Pyramid>& heights,
                 const std::shared_ptr<const ImageSource>& image)
    : cells_(heights->size()), patches_(PatchTile::holding(root_key(cells_)),
                                        [heights](const TileKey& key) { return PatchTile(*heights, key); }),
      reliefs_(root_key(cells_), [heights](const TileKey& key) { return ReliefTile(*heights, key); }) {
    if (image) {
        const DrapeLayout layout = drape_layout_.emplace(DrapeLayout{image->size(), cells_, image->extent()});
        drapes_.emplace(root_key(cells_),
                        [image, layout](const TileKey& key) { return DrapeTile(*image, layout, key); });
    }
}

Dataset Surface::dataset(const Placement& placement) const {
    return {.cells = cells_,
            .placement = placement,
            .drape = drape_layout_,
            .find_tile = [this](const TileKey& key) { return patches_.find(key); }};
}

Selection Surface::select_within(const Dataset& data, const MemoryBudget& budget) {
    constexpr double kStep = 1.2;
    // Close to the ground, every level keeps a tile or four however coarse the others are.
    constexpr double kCoarsestTexelPx = 64;
    const std::size_t texture_budget = budget.relief_tiles + budget.drape_tiles;
    while (true) {
        Selection selection = select(data, request_.view, affordable_);
        std::size_t texture_bytes = selection.relief_tiles.size() * ReliefTile::kMostBytes;
        for (const TileNeed& need : selection.drape_tiles) {
            texture_bytes += drape_layout_->bytes(need.key);
        }
        if (texture_bytes > texture_budget && affordable_.texel_px < kCoarsestTexelPx) {
            affordable_.texel_px *= kStep;
        } else if (selection.stopped_short) {
            affordable_.error_px *= kStep;
        } else {
            return selection;
        }
    }
}

Plan Surface::plan(const Placement& placement, const View& view, const Detail& detail,
                   const MemoryBudget& budget, Clock::time_point deadline) {
    if (const Request request{placement, view, detail}; request != request_) {
        request_ = request;
        affordable_ = detail;
        if (detail.error_px > 0) {
            affordable_.most_triangles = kMostAutomaticTriangles;
        }
    }
    const Dataset data = dataset(placement);
    const auto collect_textures = [&](bool wait) {
        reliefs_.collect(deadline, wait);
        if (drapes_) {
            drapes_->collect(deadline, wait);
        }
    };

    patches_.collect(deadline, false);
    collect_textures(false);
    while (true) {
        Plan plan{.view = view, .selection = select_within(data, budget)};
        const Selection& selection = plan.selection;
        const int missing_patches = patches_.request(selection.patch_tiles, budget.patch_tiles);
        plan.missing_tiles = missing_patches + reliefs_.request(selection.relief_tiles, budget.relief_tiles) +
                             (drapes_ ? drapes_->request(selection.drape_tiles, budget.drape_tiles) : 0);
        if (plan.missing_tiles == 0 || Clock::now() >= deadline) {
            return plan;
        }
        // Patches first: they decide which other tiles are needed.
        collect_textures(missing_patches == 0);
        patches_.collect(deadline, true);
    }
}

void Surface::rethrow_failure() {
    patches_.rethrow_failure();
    reliefs_.rethrow_failure();
    if (drapes_) {
        drapes_->rethrow_failure();
    }
}

void Surface::count_tiles(FrameStats& stats) const {
    stats.tiles += patches_.size() + reliefs_.size() + (drapes_ ? drapes_->size() : 0);
    stats.bytes += patches_.bytes() + reliefs_.bytes() + (drapes_ ? drapes_->bytes() : 0);
}

} // namespace relievo
