#include "geo/common_grid.hpp"

#include "geo/reprojection.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace relievo {
namespace {

/// With cells of the same size. A quarter turn lands on the same cells.
Georeference north_up(Georeference place) {
    if (place.rotated()) {
        glm::dvec2 cell = place.map_cell();
        if (place.sideways()) {
            std::swap(cell.x, cell.y);
        }
        place.step = glm::transpose(place.compass) * glm::dmat2(cell.x, 0, 0, -cell.y);
    }
    return place;
}

} // namespace

Bounds outline_in(const Georeference& grid, const Georeference& tile, const Bounds& part) {
    const Reprojection to_grid(tile, grid);
    Bounds bounds;
    for (const glm::dvec2 cell : spread_over(part, to_grid.affine() ? 2 : 17)) {
        bounds.include(to_grid.affine() ? glm::dvec2(grid.to_cell(tile.to_map(CellPoint(cell))))
                                        : to_grid(cell));
    }
    return bounds;
}

void gather_longitudes(std::vector<Georeference*> tiles) {
    std::erase_if(tiles, [](const Georeference* tile) { return !tile->degrees; });
    const auto spread = [&](const auto& shift) {
        Bounds centres;
        for (const Georeference* tile : tiles) {
            centres.include(tile->centre() + glm::dvec2(shift(*tile), 0));
        }
        return centres.size().x;
    };
    for (const double middle : {0.0, 180.0}) {
        const auto shift = [=](const Georeference& tile) {
            return -360 * std::round((tile.centre().x - middle) / 360);
        };
        if (spread(shift) + 1e-6 < spread([](const Georeference&) { return 0.0; })) {
            for (Georeference* tile : tiles) {
                tile->origin.x += shift(*tile);
            }
        }
    }
}

Georeference common_grid(const Georeference& model, const std::vector<Georeference>& tiles,
                         double coarsening) {
    Georeference grid = north_up(model);
    grid.step *= coarsening;
    Bounds centres;
    for (const Georeference& tile : tiles) {
        // Every cell whose centre is on a tile.
        centres.include(outline_in(grid, tile, tile.footprint()).grown(glm::dvec2(-0.02)));
    }
    const glm::dvec2 first = glm::ceil(centres.low);
    constexpr double kMaxSide = 1 << 30;
    grid.size = glm::clamp(glm::floor(centres.high) - first + 1.0, 1.0, kMaxSide);
    grid.origin = grid.to_map(CellPoint(first));
    return grid;
}

} // namespace relievo
