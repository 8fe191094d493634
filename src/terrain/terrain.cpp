#include "terrain/terrain.hpp"

#include "core/error.hpp"
#include "raster/open.hpp"

#include <fmt/core.h>

#include <utility>

namespace relievo {
namespace {

std::shared_ptr<const Dem> make_dem(const DemFile& file, std::shared_ptr<const Pyramid> pyramid) {
    const HeightRange range = pyramid->stats().range;
    const bool unit_range = range.low >= 0 && range.high <= 1;
    std::vector<std::string> notes = file.notes;
    if (const double voids = 1 - pyramid->stats().valid_fraction; voids > 0) {
        notes.push_back(fmt::format("{:.3g}% of the cells have no data, and are holes", 100 * voids));
    }
    return std::make_shared<Dem>(
        Dem{.size = file.heights->size(),
            .kind = file.kind.value_or(unit_range ? HeightKind::Heightmap : HeightKind::Measured),
            .georeference = file.georeference,
            .notes = std::move(notes),
            .pyramid = std::move(pyramid)});
}

} // namespace

Terrain load_terrain(const Sources& sources, const LoadOptions& options, const Progress& progress) {
    const bool sample = sources.dem.empty();
    const double texture_share = sources.texture.empty() ? 0 : 0.4;
    const Progress opening = progress.part(0, 0.2);
    const DemFile file = sample ? open_sample_dem() : open_dem(sources.dem, options.budget, opening);

    Terrain terrain = with_texture({.sources = sources}, sources.texture, options.budget,
                                   progress.part(opening.done(), opening.done() + texture_share));
    if (sample && sources.texture.empty()) {
        terrain.texture = open_sample_image();
    }

    PyramidOptions pyramid_options{.budget = options.budget.heights, .exact = options.exact};
    if (options.on_sketch) {
        pyramid_options.on_sketch = [&](Grid<float> heights) {
            auto pyramid = std::make_shared<Pyramid>(std::make_shared<MemoryHeights>(std::move(heights)));
            if (!pyramid->stats().range.empty()) {
                options.on_sketch({sources, make_dem(file, std::move(pyramid)), terrain.texture});
            }
        };
    }
    auto pyramid =
        std::make_shared<Pyramid>(file.heights, pyramid_options, progress.part(progress.done(), 1));
    if (pyramid->stats().range.empty()) {
        throw file_error("open", sources.dem, "every cell is void");
    }
    terrain.dem = make_dem(file, std::move(pyramid));
    return terrain;
}

Terrain with_texture(Terrain terrain, const std::filesystem::path& file, const MemoryBudget& budget,
                     const Progress& progress) {
    terrain.sources.texture = file;
    terrain.texture = file.empty() ? ImageFile() : open_image(file, budget, progress);
    return terrain;
}

Placement place(const Dem& dem, const Relief& relief) {
    const auto& cell_m = dem.georeference.cell_m;
    const glm::dvec2 ground = glm::dvec2(dem.size - 1) * cell_m.value_or(glm::dvec2(1));
    const double ground_scale = relief.size / std::max(ground.x, ground.y);

    Placement placement{.extent = ground * ground_scale, .range = dem.pyramid->stats().range};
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
