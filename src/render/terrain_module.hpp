#pragma once

#include "core/tasks/job.hpp"
#include "gl/render_target.hpp"
#include "navigation/terrain_collider.hpp"
#include "render/passes/mask_textures.hpp"
#include "render/passes/patch_renderer.hpp"
#include "render/passes/pedestal_renderer.hpp"
#include "render/passes/stroke_renderer.hpp"
#include "render/terrain_tiles.hpp"
#include "terrain/cut.hpp"
#include "terrain/lod/frame_budget.hpp"
#include "terrain/terrain.hpp"

#include <cstdint>
#include <memory>
#include <optional>

namespace relievo {

/// Keeps the terrain in step with a Scene, uploads it and draws it, doing only what a change needs:
///
///   num, sampling     resample the fixed grid, in the background, while the old one stays on show
///   swipe             put the two DEMs together in the same way
///   height, size      place the same tiles anew
///   cut               trace its outline, and cast the horizons anew while the old ones stay on show
///   layers            composite the drape tiles anew, in the background, while the old ones stay on show
///   camera, look      select, mesh and upload the patches in view
///
/// The fixed grid is drawn as a small DEM of its own, at every cell. So one path serves both kinds of mesh,
/// and a large fixed grid can be coarsened while it moves.
class TerrainModule {
public:
    /// With `wake`, it is for a window: collider() then never waits for a file (see HeightSampler).
    TerrainModule(Terrain terrain, const Scene& scene, WakeCallback wake = {});

    /// For `scene`. With the same DEM, only the colours change. If it throws, the old terrain stays.
    void open(Terrain terrain, const Scene& scene);

    /// The part of update() that costs nothing.
    void set_relief(const Relief& relief);

    /// Follows `scene`. Waits up to `timeout` for a new fixed grid, so that a small one shows at once.
    void update(const Scene& scene, Milliseconds timeout);

    void annotate(Annotations annotations);

    [[nodiscard]] const Annotations& annotations() const { return annotations_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] TerrainCollider collider() const {
        return {placement_, real_, grid_ ? grid_->sampler : real_};
    }
    [[nodiscard]] LodSource lod_source(const Look& look) const {
        return tiles_->lod_source(placement_, look);
    }
    /// Why the scene's cut is not on show, or else nothing.
    [[nodiscard]] const std::string& cut_error() const { return cut_error_; }
    /// Throws an Error if a layer or the cut is not on show as the scene has it, so that no output is made.
    void require_whole(const Layers& layers) const;

    [[nodiscard]] bool rebuilding() const { return grid_job_.running(); }
    /// See FramePlan::drawable.
    [[nodiscard]] bool drawable() const { return tiles_->drawable(); }
    /// Changes whenever other heights come on show.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

    /// Changes whenever the layers give other colours.
    [[nodiscard]] std::uint64_t style_revision() const { return style_revision_; }

    /// How a still picture of `pixels` is drawn.
    [[nodiscard]] FrameSettings still_settings(const Look& look, Quality quality, glm::ivec2 pixels) const;

    /// See TerrainTiles::plan().
    [[nodiscard]] FramePlan plan(const ViewState& view, const LodSettings& detail, const Look& look,
                                 Clock::time_point deadline);

    /// Makes the latest plan the mesh that draw() draws, and returns how many steps that takes. `line_px` is
    /// the width of a contour, and `bounce` may be null.
    std::size_t upload(const FramePlan& plan, const Look& look, const FrameSettings& frame_settings,
                       double line_px, std::shared_ptr<const BounceLight> bounce = nullptr);

    void draw(std::size_t first_step, std::size_t count);
    /// Of that mesh, in perspective.
    [[nodiscard]] float near_plane() const { return settings_.to_clip[3][2]; }

    void retry_failed() { tiles_->retry_failed(); }

    void count_memory(FrameStats& stats) const;

private:
    /// What decides the heights on show. The default is the DEM's own.
    struct Surface {
        MeshSettings meshing;
        std::shared_ptr<const DemPair> pair; ///< Null unless some of the second DEM shows.
        Comparison comparison;

        [[nodiscard]] static Surface of(const Scene& scene, const Terrain& terrain);
        bool operator==(const Surface&) const = default;
    };

    /// Those of any other: the fixed grid, a swipe, or both.
    struct DerivedGrid {
        std::shared_ptr<const Pyramid> heights;
        std::shared_ptr<HeightSampler> sampler;
        bool fixed = false;

        [[nodiscard]] static DerivedGrid of(const Surface& surface, Dem dem, const WakeCallback& wake,
                                            const Progress& progress);
    };

    [[nodiscard]] bool fixed() const { return grid_ && grid_->fixed; }
    void follow_meshing(const Scene& scene, Milliseconds timeout);
    void follow_layers(const Scene& scene);
    void follow_cut(const Scene& scene);
    /// It can throw, so it comes before any other change.
    void restart_tiles(const std::shared_ptr<const Pyramid>& heights, const Terrain& terrain,
                       const Scene& scene);
    [[nodiscard]] glm::mat4 projection(const FramePlan& plan, const LodSource& data) const;

    WakeCallback wake_;
    Terrain terrain_;
    Relief relief_;
    std::optional<CutRequest> cut_request_;
    std::shared_ptr<const Cut> cut_;
    std::string cut_error_;
    Placement placement_;
    MemoryBudget budget_;
    std::shared_ptr<HeightSampler> real_;
    std::optional<DerivedGrid> grid_;
    Job<DerivedGrid> grid_job_;
    std::optional<Surface> attempted_; ///< The last grid started, so that one that fails is not tried again.
    std::unique_ptr<TerrainTiles> tiles_;
    std::uint64_t generation_ = 0;
    std::uint64_t style_revision_ = 0;
    int samples_ = gl::granted_samples(4);
    Annotations annotations_;

    PatchRenderer renderer_;
    PedestalRenderer pedestal_;
    StrokeRenderer strokes_;
    MaskTextures masks_;
    PatchMesh mesh_;
    DrawSettings settings_;
};

} // namespace relievo
