#include "workspace/tool_runner.hpp"

namespace relievo {
namespace {

/// As many as take a few milliseconds.
constexpr std::size_t kDraggingSamples = 300'000;

template <class Query>
std::optional<Query> only_if(bool wanted, Query query) {
    return wanted ? std::optional(std::move(query)) : std::nullopt;
}

} // namespace

void ToolRunner::start_afresh(const std::shared_ptr<const Dem>& dem) {
    dem_ = dem;
    profile_.follow({}, {});
    viewshed_.follow({}, {});
    flood_.follow({}, {});
    std::ranges::for_each(overlays_, [](auto& overlay) { overlay.follow({}, {}); });
    tools_ = {};
    path_.follow({}, {});
    crop_.follow({}, {});
    results_ = {};
    if (!dem->preview()) {
        results_.probe.emplace(dem->georeference);
    }
}

void ToolRunner::follow(const std::shared_ptr<const Dem>& dem, const Placement& placement, const Scene& scene,
                        const Pace& pace) {
    if (dem != dem_) {
        start_afresh(dem);
    }
    if (dem->preview()) {
        return;
    }
    const ToolInputs& now = scene.tools;
    const std::optional<double> water = scene.look.water_level;
    const GroundMetric metric(dem, placement);
    const bool rescaled = std::exchange(results_.metric, metric) != metric;
    viewshed_moving_ = pace.dragging && (viewshed_moving_ || rescaled || now.observer != tools_.observer ||
                                         now.sight != tools_.sight);
    flood_moving_ = pace.dragging && (flood_moving_ || rescaled || now.flood_from != tools_.flood_from ||
                                      water != water_level_);
    const auto samples = [&](bool moving) {
        return moving ? kDraggingSamples : MemoryBudget::of(scene.memory_mib).mask;
    };

    profile_.follow(only_if(now.path.size() > 1, ProfileQuery{metric, now.path, true}), pace.timeout);
    viewshed_.follow(only_if(now.observer.has_value(),
                             ViewshedQuery{metric, now.observer.value_or(glm::dvec2()), now.sight,
                                           samples(viewshed_moving_), viewshed_moving_}),
                     pace.timeout);
    flood_.follow(
        only_if(water && (now.flood_from || pace.flood_totals),
                FloodQuery{metric, water.value_or(0), now.flood_from, samples(flood_moving_), flood_moving_}),
        pace.timeout);
    results_.profile = profile_.result();
    results_.viewshed = viewshed_.result();
    results_.flood = flood_.result();
    follow_overlays(now.overlays, pace.timeout);
    const auto cells_of = [&](Points points) {
        std::ranges::for_each(points, [&](glm::dvec2& point) { point = dem->georeference.cell_of(point); });
        return points;
    };
    path_.follow(cells_of(now.path), dem->size);
    const Points box = now.crop.size() == 2 ? cells_of(now.crop) : Points();
    crop_.follow(box.empty() ? box
                             : Points{box[0], {box[1].x, box[0].y}, box[1], {box[0].x, box[1].y}, box[0]},
                 dem->size);
    tools_ = now;
    water_level_ = water;
}

void ToolRunner::follow_overlays(const Paths& files, Milliseconds timeout) {
    while (overlays_.size() < files.size()) {
        overlays_.emplace_back(wake_);
    }
    results_.overlays.clear();
    for (auto& overlay : overlays_) {
        const std::size_t number = results_.overlays.size();
        if (number == files.size()) {
            overlay.follow({}, {});
            continue;
        }
        overlay.follow(OverlayQuery{dem_, files[number], number}, timeout);
        results_.overlays.push_back(overlay.result());
    }
}

void ToolRunner::Trace::follow(Points wanted, glm::ivec2 size) {
    if (wanted != cells) {
        cells = std::move(wanted);
        Polylines drawn = style;
        drawn.add(cells, size);
        lines = cells.size() > 1 ? std::make_shared<Polylines>(std::move(drawn)) : nullptr;
    }
}

void ToolRunner::settle(const Terrain& terrain, const Scene& scene) {
    follow(terrain.dem, place(*terrain.dem, scene.relief), scene,
           {.timeout = std::chrono::hours(24), .flood_totals = false});
    const auto check = [](const auto& result) {
        if (!result.error.empty()) {
            throw Error(result.error);
        }
    };
    check(results_.profile);
    check(results_.viewshed);
    check(results_.flood);
    std::ranges::for_each(results_.overlays, check);
}

void ToolRunner::cancel() {
    profile_.cancel();
    viewshed_.cancel();
    flood_.cancel();
    std::ranges::for_each(overlays_, [](auto& overlay) { overlay.cancel(); });
}

Annotations ToolRunner::annotations(bool with_crop) const {
    Annotations annotations;
    for (const auto& overlay : results_.placed_overlays()) {
        annotations.lines.insert(annotations.lines.end(), {overlay->lines, overlay->dots});
    }
    for (const Trace* trace : {&path_, &crop_}) {
        if (trace->lines && (with_crop || trace != &crop_)) {
            annotations.lines.push_back(trace->lines);
        }
    }
    if (const auto& viewshed = results_.viewshed.value) {
        annotations.visible = {viewshed, &viewshed->visible};
    }
    if (const auto& flooded = results_.flood.value; flooded && tools_.flood_from) {
        annotations.wet = {flooded, &flooded->wet};
    }
    return annotations;
}

bool ToolRunner::busy() const {
    return results_.profile.progress || results_.viewshed.progress || results_.flood.progress ||
           std::ranges::any_of(results_.overlays,
                               [](const auto& overlay) { return overlay.progress.has_value(); });
}

} // namespace relievo
