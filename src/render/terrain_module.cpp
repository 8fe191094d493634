#include "render/terrain_module.hpp"

#include "layers/surface_marks.hpp"
#include "terrain/fixed_grid.hpp"

#include <glm/geometric.hpp>

#include <utility>

namespace relievo {

TerrainModule::Surface TerrainModule::Surface::of(const Scene& scene, const Terrain& terrain) {
    Surface surface{scene.meshing.automatic ? MeshSettings() : scene.meshing};
    if (terrain.pair.value && scene.comparison.swipe < 1) {
        surface.pair = terrain.pair.value;
        surface.comparison = {.shift = scene.comparison.shift, .swipe = scene.comparison.swipe};
    }
    return surface;
}

TerrainModule::DerivedGrid TerrainModule::DerivedGrid::of(const Surface& surface, Dem dem,
                                                          const WakeCallback& wake,
                                                          const Progress& progress) {
    if (surface.pair) {
        dem.pyramid = swiped(surface.pair, surface.comparison, progress);
        dem.nearest = dem.pyramid->shared_source();
    }
    const MeshSettings& meshing = surface.meshing;
    if (meshing.automatic) {
        return {dem.pyramid, std::make_shared<HeightSampler>(dem.pyramid, wake)};
    }
    auto heights = std::make_shared<Pyramid>(
        std::make_shared<MemoryHeights>(sample_fixed_grid(dem, meshing.num, meshing.sampling, progress)));
    return {heights, std::make_shared<HeightSampler>(heights), true};
}

TerrainModule::TerrainModule(Terrain terrain, const Scene& scene, WakeCallback wake)
    : wake_(std::move(wake)), terrain_(std::move(terrain)), relief_(scene.relief),
      placement_(place(terrain_, relief_)), budget_(MemoryBudget::of(scene.memory_mib)),
      real_(std::make_shared<HeightSampler>(terrain_.dem->pyramid, wake_)),
      grid_job_(Priority::Interactive, wake_) {
    restart_tiles(terrain_.dem->pyramid, terrain_, scene);
    follow_cut(scene);
}

void TerrainModule::open(Terrain terrain, const Scene& scene) {
    if (terrain.dem != terrain_.dem) {
        restart_tiles(terrain.dem->pyramid, terrain, scene);
        grid_job_.cancel();
        grid_.reset();
        attempted_.reset();
        annotations_ = {};
        real_ = std::make_shared<HeightSampler>(terrain.dem->pyramid, wake_);
    }
    terrain_ = std::move(terrain);
    follow_cut(scene);
}

void TerrainModule::set_relief(const Relief& relief) {
    relief_ = relief;
    placement_ = with_cut(place(terrain_, relief_), annotations_.uncut ? nullptr : cut_);
}

void TerrainModule::annotate(Annotations annotations) {
    annotations_ = std::move(annotations);
    set_relief(relief_);
}

void TerrainModule::follow_cut(const Scene& scene) {
    if (const auto request = CutRequest::of(terrain_, scene);
        std::exchange(cut_request_, request) != request) {
        cut_ = nullptr;
        cut_error_.clear();
        try {
            cut_ = Cut::of(request);
        } catch (const Error& error) {
            cut_error_ = error.what();
        }
    }
    set_relief(relief_);
}

void TerrainModule::update(const Scene& scene, Milliseconds timeout) {
    relief_ = scene.relief;
    follow_cut(scene);
    budget_ = MemoryBudget::of(scene.memory_mib);
    real_->collect();
    if (grid_) {
        grid_->sampler->collect();
    }
    follow_meshing(scene, timeout);
    follow_layers(scene);
}

void TerrainModule::follow_layers(const Scene& scene) {
    if (const LayerStack stack = stack_of(terrain_, scene.layers, scene.look, placement_,
                                          tiles_->stack().heights, scene.comparison);
        stack != tiles_->stack()) {
        tiles_->restyle(stack);
        ++style_revision_;
    }
}

void TerrainModule::follow_meshing(const Scene& scene, Milliseconds timeout) {
    const Surface wanted = Surface::of(scene, terrain_);
    if (wanted == Surface()) {
        grid_job_.cancel();
        attempted_.reset();
        if (grid_) {
            restart_tiles(terrain_.dem->pyramid, terrain_, scene);
            grid_.reset();
        }
        return;
    }
    // A running build is left to finish, or nothing would ever show during a drag.
    const auto start_if_stale = [&] {
        const bool start = !grid_job_.running() && attempted_ != wanted;
        if (start) {
            attempted_ = wanted;
            grid_job_.start([dem = terrain_.dem, wanted, wake = wake_](const Progress& progress) {
                return DerivedGrid::of(wanted, *dem, wake, progress);
            });
        }
        return start;
    };
    if (auto built = grid_job_.take(start_if_stale() ? timeout : Milliseconds(0))) {
        restart_tiles(built->heights, terrain_, scene);
        grid_ = std::move(built);
        start_if_stale();
    }
}

void TerrainModule::restart_tiles(const std::shared_ptr<const Pyramid>& heights, const Terrain& terrain,
                                  const Scene& scene) {
    tiles_ = std::make_unique<TerrainTiles>(
        stack_of(terrain, scene.layers, scene.look, place(terrain, scene.relief), heights, scene.comparison));
    mesh_ = {};
    ++generation_;
}

FrameSettings TerrainModule::still_settings(const Look& look, Quality quality, glm::ivec2 pixels) const {
    const bool draft = quality == Quality::Draft;
    const bool lit = look.lighting > 0 && !draft;

    return {.detail = {.error_px = fixed() ? 0.0 : 2.0,
                       .texel_px = draft ? 1.5 : 1.0,

                       .shadows = lit && look.shadows,
                       // Occlusion is soft, so half the resolution will do.
                       .sky_coarsening = lit && look.occlusion > 0 ? 2.0 : 0.0},
            .pixels = pixels,
            .samples = draft ? 1 : samples_,
            .floor_shadow = !draft};
}

void TerrainModule::require_whole(const Layers& layers) const {
    require_loaded(terrain(), layers);
    if (!cut_error_.empty()) {
        throw Error(cut_error_);
    }
}

FramePlan TerrainModule::plan(const ViewState& view, const LodSettings& detail, const Look& look,
                              Clock::time_point deadline) {
    return tiles_->plan(placement_, view, detail, look, budget_, deadline);
}

/// The near plane is as far out as the ground allows, which matters where the driver has no clip control.
glm::mat4 TerrainModule::projection(const FramePlan& plan, const LodSource& data) const {
    const Camera& camera = plan.view.camera;
    if (camera.orthographic()) {
        const Box bounds = data.extruded(placement_.bounds());
        const double middle = glm::dot(bounds.centre() - camera.position, camera.forward());
        return plan.view.to_part() * camera.to_clip(plan.view.aspect(), middle - (2 * bounds.diagonal()),
                                                    middle + (2 * bounds.diagonal()));
    }
    double nearest = data.floor ? std::abs(camera.position.y - *data.floor) : kSizeLimits.high;
    for (const Patch& patch : plan.selection.patches) {
        nearest =
            patch.leaf ? std::min(nearest, data.extruded(patch.box).distance_to(camera.position)) : nearest;
    }
    // Inside a patch's box, go by the height above ground, allowing for a cliff of 50 to 1. A point in the
    // corner of the view is less deep than it is distant.
    const double altitude =
        std::max(camera.position.y - collider().floor_under(camera.position), collider().clearance());
    const double depth_per_distance =
        glm::dot(camera.ray({1, 1}, plan.view.aspect()).direction, camera.forward());
    return plan.view.to_part() *
           camera.to_clip(plan.view.aspect(), 0.9 * depth_per_distance * std::max(nearest, altitude / 50), 0);
}

std::size_t TerrainModule::upload(const FramePlan& plan, const Look& look,
                                  const FrameSettings& frame_settings, double line_px,
                                  std::shared_ptr<const BounceLight> bounce) {
    const LodSource data = lod_source(look);
    settings_ = {.view = plan.view,
                 .to_clip = projection(plan, data),
                 .placement = placement_,
                 .cells = data.cells,
                 .floor = data.floor,
                 .water = data.water,
                 .look = look,
                 .contour_interval = contour_interval(*terrain_.dem, look),
                 .pale_walls = tiles_->stack().on_clay() || look.background,
                 .annotations = annotations_,
                 .bounce = std::move(bounce),
                 .detail = frame_settings.detail,
                 .fine_filtering = frame_settings.samples > 1,
                 .floor_shadow = frame_settings.floor_shadow,
                 .cache_light = frame_settings.cache_light,
                 .line_px = line_px};
    settings_.look.ground_detail &= !fixed(); // Its cells are meant to be seen.
    mesh_ = {};                               // First, as two large ones need not fit.
    mesh_ = build_mesh(plan.selection, data, plan.view.camera.position);
    apply_cut(mesh_, data);
    renderer_.cache_light(mesh_.batches, *tiles_, settings_);
    pedestal_.upload(build_walls(mesh_, data, plan.view, *collider().drawn));
    strokes_.upload(lay_strokes(annotations_, plan.selection, mesh_, data, plan.view), settings_);
    masks_.follow(settings_);
    return mesh_.batches.size() + 1;
}

void TerrainModule::draw(std::size_t first_step, std::size_t count) {
    const std::span<const PatchBatch> batches = mesh_.batches;
    masks_.bind();
    renderer_.draw(mesh_.patches, batches.subspan(first_step, std::min(count, batches.size() - first_step)),
                   *tiles_, settings_);
    if (first_step + count > batches.size()) {
        pedestal_.draw(tiles_->coarse(), generation_, settings_);
        strokes_.draw(settings_);
    }
}

void TerrainModule::count_memory(FrameStats& stats) const {
    stats.bytes += terrain_.dem->pyramid->bytes() + (grid_ ? grid_->heights->bytes() : 0);
    tiles_->count_tiles(stats);
}

} // namespace relievo
