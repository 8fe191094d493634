#include "app/inspector.hpp"

namespace relievo {
namespace {

/// As many as take a few milliseconds.
constexpr std::size_t kDraggingSamples = 300'000;

template <class Question>
std::optional<Question> only_if(bool wanted, Question question) {
    return wanted ? std::optional(std::move(question)) : std::nullopt;
}

} // namespace

void Inspector::start_afresh(const std::shared_ptr<const Dem>& dem) {
    dem_ = dem;
    profile_.follow({}, {});
    viewshed_.follow({}, {});
    flood_.follow({}, {});
    std::ranges::for_each(overlays_, [](auto& overlay) { overlay.follow({}, {}); });
    inspection_ = {};
    path_.follow({}, {});
    crop_.follow({}, {});
    findings_ = {};
    if (!dem->sketch()) {
        findings_.probe.emplace(dem->georeference);
    }
}

void Inspector::follow(const std::shared_ptr<const Dem>& dem, const Placement& placement, const Scene& scene,
                       const Pace& pace) {
    if (dem != dem_) {
        start_afresh(dem);
    }
    if (dem->sketch()) {
        return;
    }
    const Inspection& now = scene.inspection;
    const std::optional<double> water = scene.look.water_level;
    const Ruler ruler(dem, placement);
    const bool rescaled = std::exchange(findings_.ruler, ruler) != ruler;
    viewshed_moving_ =
        pace.dragging && (viewshed_moving_ || rescaled || now.observer != inspection_.observer ||
                          now.sight != inspection_.sight);
    flood_moving_ = pace.dragging && (flood_moving_ || rescaled || now.flood_from != inspection_.flood_from ||
                                      water != water_level_);
    const auto samples = [&](bool moving) {
        return moving ? kDraggingSamples : MemoryBudget::of(scene.memory_mib).mask;
    };

    profile_.follow(only_if(now.path.size() > 1, PathQuestion{ruler, now.path, true}), pace.patience);
    viewshed_.follow(
        only_if(now.observer.has_value(), SightQuestion{ruler, now.observer.value_or(glm::dvec2()), now.sight,
                                                        samples(viewshed_moving_), viewshed_moving_}),
        pace.patience);
    flood_.follow(only_if(water && (now.flood_from || pace.flood_totals),
                          FloodQuestion{ruler, water.value_or(0), now.flood_from, samples(flood_moving_),
                                        flood_moving_}),
                  pace.patience);
    findings_.profile = profile_.finding();
    findings_.viewshed = viewshed_.finding();
    findings_.flood = flood_.finding();
    follow_overlays(now.overlays, pace.patience);
    const auto cells_of = [&](Points points) {
        std::ranges::for_each(points, [&](glm::dvec2& point) { point = dem->georeference.cell_of(point); });
        return points;
    };
    path_.follow(cells_of(now.path), dem->size);
    const Points box = now.crop.size() == 2 ? cells_of(now.crop) : Points();
    crop_.follow(box.empty() ? box
                             : Points{box[0], {box[1].x, box[0].y}, box[1], {box[0].x, box[1].y}, box[0]},
                 dem->size);
    inspection_ = now;
    water_level_ = water;
}

void Inspector::follow_overlays(const Paths& files, Milliseconds patience) {
    while (overlays_.size() < files.size()) {
        overlays_.emplace_back(wake_);
    }
    findings_.overlays.clear();
    for (auto& overlay : overlays_) {
        const std::size_t number = findings_.overlays.size();
        if (number == files.size()) {
            overlay.follow({}, {});
            continue;
        }
        overlay.follow(FileQuestion{dem_, files[number], number}, patience);
        findings_.overlays.push_back(overlay.finding());
    }
}

void Inspector::Trace::follow(Points wanted, glm::ivec2 size) {
    if (wanted != cells) {
        cells = std::move(wanted);
        Linework drawn = style;
        drawn.add(cells, size);
        lines = cells.size() > 1 ? std::make_shared<Linework>(std::move(drawn)) : nullptr;
    }
}

void Inspector::settle(const Terrain& terrain, const Scene& scene) {
    follow(terrain.dem, place(*terrain.dem, scene.relief), scene,
           {.patience = std::chrono::hours(24), .flood_totals = false});
    const auto check = [](const auto& finding) {
        if (!finding.error.empty()) {
            throw Error(finding.error);
        }
    };
    check(findings_.profile);
    check(findings_.viewshed);
    check(findings_.flood);
    std::ranges::for_each(findings_.overlays, check);
}

void Inspector::cancel() {
    profile_.cancel();
    viewshed_.cancel();
    flood_.cancel();
    std::ranges::for_each(overlays_, [](auto& overlay) { overlay.cancel(); });
}

Annotations Inspector::annotations(bool with_crop) const {
    Annotations annotations;
    for (const auto& overlay : findings_.placed_overlays()) {
        annotations.lines.insert(annotations.lines.end(), {overlay->lines, overlay->dots});
    }
    for (const Trace* trace : {&path_, &crop_}) {
        if (trace->lines && (with_crop || trace != &crop_)) {
            annotations.lines.push_back(trace->lines);
        }
    }
    if (const auto& viewshed = findings_.viewshed.value) {
        annotations.visible = {viewshed, &viewshed->visible};
    }
    if (const auto& flooded = findings_.flood.value; flooded && inspection_.flood_from) {
        annotations.wet = {flooded, &flooded->wet};
    }
    return annotations;
}

bool Inspector::busy() const {
    return findings_.profile.progress || findings_.viewshed.progress || findings_.flood.progress ||
           std::ranges::any_of(findings_.overlays,
                               [](const auto& overlay) { return overlay.progress.has_value(); });
}

} // namespace relievo
