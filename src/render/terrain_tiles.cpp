#include "render/terrain_tiles.hpp"

#include "terrain/heights/summary.hpp"

namespace relievo {
namespace {

/// Bounds the memory of the mesh, which only needle-like exaggeration would take further.
constexpr std::size_t kMaxAutomaticTriangles = 6'000'000;

constexpr double kPosterPixels = 16e6;

template <class Tile, class Source>
TileQueue<Tile>::Load loader(std::shared_ptr<const Source> source) {
    return [source = std::move(source)](const TileKey& key, const std::stop_token& stop) {
        return Tile(*source, key, stop);
    };
}

} // namespace

TerrainTiles::TerrainTiles(const LayerStack& stack)
    : stack_(stack), coarse_(coarse_level(*stack.heights, 70'000).heights), cells_(stack.heights->size()),
      patches_(PatchTile::holding(root_key(cells_)), loader<PatchTile>(stack.heights)),
      reliefs_(root_key(cells_), loader<ReliefTile>(stack.heights)),
      drapes_(root_key(cells_), loader<DrapeTile>(std::make_shared<const LayerStack>(stack))) {
    patches_.load_root();
    reliefs_.load_root();
}

void TerrainTiles::restyle(const LayerStack& stack) {
    stack_ = stack;
    drapes_.revise(loader<DrapeTile>(std::make_shared<const LayerStack>(stack)));
    request_ = {}; // Another layout may afford more detail.
}

LodSource TerrainTiles::lod_source(const Placement& placement, const Look& look) const {
    const bool flooded = look.water_level && *look.water_level >= placement.range.low;
    return {.cells = cells_,
            .placement = placement,
            .drape = stack_.layout,
            .find_tile = [this](const TileKey& key) { return patches_.find(key); },
            .find_outline =
                [this](const TileKey& key) {
                    const ReliefTexture& tile = relief(key);
                    return tile.decoding.has_voids ? &tile.outline : nullptr;
                },
            .floor = floor_of(placement, look),
            .water = flooded ? std::optional(placement.y_of(*look.water_level)) : std::nullopt};
}

Selection TerrainTiles::select_within(const LodSource& data, const MemoryBudget& budget) {
    constexpr double kStep = 1.2;
    // Close to the ground, every level keeps a tile or four however coarse the others are.
    constexpr double kCoarsestTexelPx = 64;
    // With no image, the memory that is set aside for images is free for the tiles in view.
    const bool images = std::ranges::count(stack_.layers, LayerKind::Imagery, &ResolvedLayer::kind) > 0;
    const std::size_t texture_budget = budget.relief_tiles + budget.drape_tiles + (images ? 0 : budget.image);
    while (true) {
        Selection selection = select(data, request_.view, affordable_);
        std::size_t texture_bytes = selection.relief_tiles.size() * ReliefTile::kMaxBytes;
        for (const TileRequest& need : selection.drape_tiles) {
            texture_bytes += stack_.layout.bytes(need.key);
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

template <class Self, class Visit>
void TerrainTiles::each_stream(Self& self, Visit visit) {
    const auto visit_if = [&](auto& stream) {
        if (stream) {
            visit(*stream);
        }
    };
    visit(self.patches_);
    visit(self.reliefs_);
    visit(self.drapes_);
    visit_if(self.suns_);
    visit_if(self.skies_);
}

void TerrainTiles::start_light(const Placement& placement, const LodSettings& detail, double sun_azimuth) {
    const TileKey root = root_key(cells_);
    const glm::dvec2 cell = placement.cell_size(cells_) / placement.size();
    const auto load_sun = [heights = stack_.heights, cut = placement.cut, cell,
                           sun_azimuth](const TileKey& key, const std::stop_token& stop) {
        return SunTile(*heights, key, cell, sun_azimuth, cut.get(), stop);
    };
    const auto load_sky = [heights = stack_.heights, cut = placement.cut, cell](const TileKey& key,
                                                                                const std::stop_token& stop) {
        return SkyTile(*heights, key, cell, cut.get(), stop);
    };
    const bool recut = std::exchange(light_cut_, placement.cut) != placement.cut;
    if (sun_azimuth != std::exchange(sun_azimuth_, sun_azimuth)) {
        suns_.reset(); // Shadows from two suns would not meet.
    }
    if (detail.shadows && !suns_) {
        suns_.emplace(root, load_sun);
    } else if (recut && suns_) {
        suns_->revise(load_sun);
    }
    if (detail.sky_coarsening > 0 && !skies_) {
        skies_.emplace(root, load_sky);
    } else if (recut && skies_) {
        skies_->revise(load_sky);
    }
    if (suns_ && suns_->size() == 0) {
        suns_->load_root();
    }
    if (skies_ && skies_->size() == 0) {
        skies_->load_root();
    }
}

FramePlan TerrainTiles::plan(const Placement& placement, const ViewState& view, const LodSettings& detail,
                             const Look& look, const MemoryBudget& budget, Clock::time_point deadline) {
    const LodSource data = lod_source(placement, look);
    if (const Request request{placement, data.floor, data.water, view, detail}; request != request_) {
        request_ = request;
        affordable_ = detail;
        if (detail.error_px > 0) {
            affordable_.max_triangles = kMaxAutomaticTriangles;
        }
    }
    start_light(placement, detail, look.sun_azimuth);
    each_stream(*this, [&](auto& stream) { stream.collect(deadline, false); });
    // So large a picture is drawn in parts, and seldom comes back to the tiles of one.
    const std::size_t sharing = view.size.x * view.size.y > kPosterPixels ? 8 : 1;
    while (true) {
        FramePlan plan{.view = view, .selection = select_within(data, budget)};
        const Selection& selection = plan.selection;
        const int missing_patches = patches_.request(selection.patch_tiles, budget.patch_tiles / sharing);
        plan.missing_tiles = missing_patches +
                             reliefs_.request(selection.relief_tiles, budget.relief_tiles / sharing) +
                             drapes_.request(selection.drape_tiles, budget.drape_tiles / sharing);
        // Light costs the most and shows the least, so it waits for the ground.
        const bool ground_ready = plan.missing_tiles == 0;
        if (detail.shadows) {
            plan.missing_tiles +=
                suns_->request(selection.relief_tiles, budget.light_tiles / 2 / sharing, ground_ready);
        }
        if (detail.sky_coarsening > 0) {
            plan.missing_tiles +=
                skies_->request(selection.sky_tiles, budget.light_tiles / 2 / sharing, ground_ready);
        }
        if (plan.missing_tiles == 0 || Clock::now() >= deadline) {
            plan.drawable = drawable();
            add_failures(plan, detail);
            return plan;
        }
        // Patches first: they decide which other tiles are needed.
        patches_.collect(deadline, true);
        each_stream(*this, [&](auto& stream) { stream.collect(deadline, missing_patches == 0); });
    }
}

void TerrainTiles::add_failures(FramePlan& plan, const LodSettings& detail) const {
    const Selection& selection = plan.selection;
    patches_.add_failures(selection.patch_tiles, plan.failures);
    reliefs_.add_failures(selection.relief_tiles, plan.failures);
    drapes_.add_failures(selection.drape_tiles, plan.failures);
    if (detail.shadows) {
        suns_->add_failures(selection.relief_tiles, plan.failures);
    }
    if (detail.sky_coarsening > 0) {
        skies_->add_failures(selection.sky_tiles, plan.failures);
    }
}

void TerrainTiles::retry_failed() {
    each_stream(*this, [](auto& stream) { stream.retry(); });
}

void TerrainTiles::count_tiles(FrameStats& stats) const {
    each_stream(*this, [&](const auto& stream) {
        stats.tiles += stream.size();
        stats.bytes += stream.bytes();
    });
}

} // namespace relievo
