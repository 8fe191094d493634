#include "export/region.hpp"

#include "core/translation.hpp"
#include "terrain/data/placed_grid.hpp"
#include "terrain/terrain.hpp"

#include <glm/matrix.hpp>

#include <tuple>

namespace relievo {

ExportRegion::ExportRegion(const Dem& dem, const Relief& relief, const MapPoints& crop, const Cut* cut,
                           std::size_t budget, const Progress& progress)
    : part{.size = dem.size,
           .kind = dem.kind,
           .georeference = dem.georeference,
           .pyramid = dem.pyramid,
           .nearest = dem.nearest},
      placement(place(dem, relief)) {
    if (crop.size() < 2 && cut == nullptr) {
        return;
    }
    const CellRect rect = exported_cells(dem, crop, cut);
    uv_bounds = {glm::dvec2(rect.begin) / glm::dvec2(dem.size - 1),
                 glm::dvec2(rect.end - 1) / glm::dvec2(dem.size - 1)};
    part.size = rect.size();
    part.georeference = dem.georeference.part(rect);
    part.pyramid =
        std::make_shared<Pyramid>(std::make_shared<CroppedHeights>(dem.pyramid->shared_source(), rect),
                                  PyramidOptions{.budget = budget}, progress);
    part.nearest = std::make_shared<CroppedHeights>(dem.nearest, rect);
    if (part.pyramid->stats().range.empty()) {
        throw Error(tr("The DEM has no data within the crop."));
    }

    const glm::dvec2 kept = placement.extent * (cut != nullptr ? cut->uv_bounds() : uv_bounds).size();
    placement.extent *= uv_bounds.size();
    enlarge(relief.size / std::max(kept.x, kept.y));
    placement.range = part.pyramid->stats().range;
    placement.datum = dem.kind == HeightKind::Measured ? placement.range.low : 0;
}

Polygon ExportRegion::outline_at(const Cut* cut, glm::ivec2 size) const {
    Polygon outline = cut != nullptr ? cut->outline() : Polygon();
    for (CellPoints& ring : outline) {
        std::ranges::for_each(ring,
                              [&](CellPoint& point) { point = cell_at(to_uv(point, cut->cells()), size); });
    }
    return outline;
}

void ExportRegion::enlarge(double times) {
    placement.extent *= times;
    placement.scale *= times;
    if (placement.true_scale) {
        *placement.true_scale *= times;
    }
}

Georeference ExportRegion::place_at(glm::ivec2 size) const {
    return stretched_over(part.georeference, size);
}

} // namespace relievo
