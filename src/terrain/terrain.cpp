#include "terrain/terrain.hpp"

#include "io/heights/open_dem.hpp"
#include "io/images/open_texture.hpp"
#include "io/sets/tiles.hpp"

#include <utility>

namespace relievo {
namespace {

OpenedImage texture_of(const Sources& sources, const Georeference& ground, const MemoryBudget& budget,
                       const Progress& progress) {
    if (!sources.texture.empty()) {
        return open_texture(sources.texture, sources.texture_import, ground, budget, progress);
    }
    return sources.dem.empty() && !sources.bare ? open_sample_texture(sources.texture_import, budget)
                                                : OpenedImage();
}

} // namespace

Terrain load_terrain(const Sources& sources, const LoadOptions& options, const Progress& progress) {
    const Progress opening = progress.part(0, 0.3);
    OpenedDem file = open_dem(sources.dem, sources.dem_import, options.budget, opening);
    if (file.georeference.rotated() && !options.as_stored) {
        file = turned_north_up(std::move(file));
    }

    Terrain terrain{.sources = sources,
                    .texture =
                        texture_of(sources, file.georeference, options.budget, progress.part(0.3, 0.6))};

    ScanOptions scan{.budget = options.budget.heights,
                     .exact = options.exact,
                     .cells_only = options.cells_only,
                     .as_stored = options.as_stored};
    if (options.on_preview) {
        scan.on_preview = [&](std::shared_ptr<const Dem> preview) {
            options.on_preview({sources, std::move(preview), terrain.texture});
        };
    }
    terrain.dem = scan_dem(file, sources.dem_import, scan, progress.part(progress.done(), 1));
    return terrain;
}

Terrain with_texture(Terrain terrain, const Sources& sources, const MemoryBudget& budget,
                     const Progress& progress) {
    terrain.sources.texture = sources.texture;
    terrain.sources.texture_import = sources.texture_import;
    terrain.sources.bare = sources.bare;
    terrain.texture = texture_of(terrain.sources, terrain.dem->georeference, budget, progress);
    return terrain;
}

Placement place(const Dem& dem, const Relief& relief) {
    const auto& cell_m = dem.georeference.cell_m;
    const glm::dvec2 ground = glm::dvec2(dem.size - 1) * cell_m.value_or(glm::dvec2(1));
    const double ground_scale = relief.size / std::max(ground.x, ground.y);

    Placement placement{.extent = ground * ground_scale,
                        .range = dem.pyramid->stats().range,
                        .occupied = dem.summary.occupied};
    if (dem.kind == HeightKind::Measured) {
        placement.datum = placement.range.low;
        placement.span = placement.range.span() > 0 ? placement.range.span() : 1;
        placement.true_scale = cell_m ? std::optional(ground_scale) : std::nullopt;
    }

    const double natural = placement.true_scale.value_or(kDefaultHeight / placement.span);
    switch (relief.vertical.form) {
    case VerticalScale::Form::Natural:
        placement.scale = natural;
        break;
    case VerticalScale::Form::Height:
        placement.scale = relief.vertical.value / placement.span;
        break;
    case VerticalScale::Form::Exaggeration:
        placement.scale = relief.vertical.value * natural;
        break;
    }
    return placement;
}

} // namespace relievo
