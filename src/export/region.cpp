#include "export/region.hpp"

#include "terrain/data/placed_grid.hpp"
#include "terrain/terrain.hpp"

#include <glm/matrix.hpp>

#include <tuple>

namespace relievo {

CellRect cells_between(const MapPoints& corners, const Dem& dem) {
    Bounds cells;
    std::ranges::for_each(corners, [&](MapPoint map) { cells.include(dem.georeference.cell_of(map)); });
    if (!cells.touches(dem.georeference.footprint())) {
        std::ignore = dem.locate(corners.front()); // Which says where the DEM is.
    }
    const auto nearest = [&](glm::dvec2 cell, double tie) {
        return glm::ivec2(glm::clamp(glm::round(cell + tie), glm::dvec2(0), glm::dvec2(dem.size - 1)));
    };
    // A corner on the edge of a cell takes the cell inside.
    const CellRect rect{nearest(cells.low, 1e-6), nearest(cells.high, -1e-6) + 1};
    if (rect.size().x < 2 || rect.size().y < 2) {
        throw Error("The crop must span at least two cells each way.");
    }
    return rect;
}

ExportRegion::ExportRegion(const Dem& dem, const Relief& relief, const MapPoints& crop, std::size_t budget,
                           const Progress& progress)
    : part{.size = dem.size,
           .kind = dem.kind,
           .georeference = dem.georeference,
           .pyramid = dem.pyramid,
           .nearest = dem.nearest},
      placement(place(dem, relief)) {
    if (crop.size() < 2) {
        return;
    }
    const CellRect rect = cells_between(crop, dem);
    uv_bounds = {glm::dvec2(rect.begin) / glm::dvec2(dem.size - 1),
                 glm::dvec2(rect.end - 1) / glm::dvec2(dem.size - 1)};
    part.size = part.georeference.size = rect.size();
    part.georeference.origin = dem.georeference.to_map(CellPoint(rect.begin));
    part.pyramid =
        std::make_shared<Pyramid>(std::make_shared<CroppedHeights>(dem.pyramid->shared_source(), rect),
                                  PyramidOptions{.budget = budget}, progress);
    part.nearest = std::make_shared<CroppedHeights>(dem.nearest, rect);
    if (part.pyramid->stats().range.empty()) {
        throw Error("The DEM has no data within the crop.");
    }

    placement.extent *= uv_bounds.size();
    enlarge(relief.size / placement.size());
    placement.range = part.pyramid->stats().range;
    placement.datum = dem.kind == HeightKind::Measured ? placement.range.low : 0;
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
