#pragma once

#include "layers/drape_tile.hpp"
#include "render/tile_textures.hpp"
#include "scene/memory_budget.hpp"
#include "terrain/lod/frame_stats.hpp"
#include "terrain/lod/patch_tile.hpp"
#include "terrain/lod/selection.hpp"
#include "terrain/lod/tile_stream.hpp"

#include <memory>
#include <optional>

namespace relievo {

/// A selection, and how much of what it needs is still to come.
struct FramePlan {
    ViewState view;
    Selection selection;
    int missing_tiles = 0;
    bool drawable = true;  ///< False until the coarsest drape tile has arrived.
    ReadFailures failures; ///< Of the tiles that it needs, which coarser ones stand in for.
};

/// A grid of heights, the DEM's or the fixed one, with the layers' colours over it, streamed in as views need
/// them.
class TerrainTiles {
public:
    explicit TerrainTiles(const LayerStack& stack);

    [[nodiscard]] const LayerStack& stack() const { return stack_; }

    /// For the same heights. The old colours stay on show until the new ones arrive, coarse tiles first.
    void restyle(const LayerStack& stack);

    [[nodiscard]] LodSource lod_source(const Placement& placement, const Look& look) const;

    /// Selects, and loads and selects again until nothing is missing or `deadline` passes. Detail that would
    /// not fit `budget` is given up evenly. The plan is good until the next call.
    [[nodiscard]] FramePlan plan(const Placement& placement, const ViewState& view, const LodSettings& detail,
                                 const Look& look, const MemoryBudget& budget, Clock::time_point deadline);

    [[nodiscard]] const ReliefTexture& relief(const TileKey& key) const { return reliefs_.best_for(key); }
    [[nodiscard]] const DrapeTexture& drape(const TileKey& key) const { return drapes_.best_for(key); }

    // After a plan whose detail asks for them.
    [[nodiscard]] const HorizonTexture& sun_horizon(const TileKey& key) const { return suns_->best_for(key); }
    [[nodiscard]] const HorizonTexture& sky_horizon(const TileKey& key) const {
        return skies_->best_for(key);
    }

    [[nodiscard]] bool drawable() const { return drapes_.find(root_key(cells_)) != nullptr; }

    /// A small grid of all the heights.
    [[nodiscard]] const Grid<float>& coarse() const { return coarse_; }

    /// Makes the next plan ask again for the tiles that could not be read.
    void retry_failed();

    void count_tiles(FrameStats& stats) const;

private:
    struct Request {
        Placement placement;
        std::optional<double> floor;
        std::optional<double> water;
        ViewState view;
        LodSettings detail;
        bool operator==(const Request&) const = default;
    };

    [[nodiscard]] Selection select_within(const LodSource& data, const MemoryBudget& budget);

    void start_light(const Placement& placement, const LodSettings& detail, double sun_azimuth);
    void add_failures(FramePlan& plan, const LodSettings& detail) const;
    /// Calls `visit` with each stream that has been started.
    template <class Self, class Visit>
    static void each_stream(Self& self, Visit visit);

    LayerStack stack_;
    Grid<float> coarse_;
    glm::ivec2 cells_;

    TileStream<PatchTile> patches_;
    TileStream<ReliefTile, ReliefTexture> reliefs_;
    TileStream<DrapeTile, DrapeTexture> drapes_;
    std::optional<TileStream<SunTile, HorizonTexture>> suns_;
    std::optional<TileStream<SkyTile, HorizonTexture>> skies_;
    double sun_azimuth_ = 0;               ///< That of `suns_`.
    std::shared_ptr<const Cut> light_cut_; ///< That of both.

    Request request_;
    /// What is left of the request's detail. It only falls while the request stands, so that loading ends.
    LodSettings affordable_;
};

} // namespace relievo
