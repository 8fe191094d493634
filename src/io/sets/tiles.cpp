#include "io/sets/tiles.hpp"

#include "core/error.hpp"
#include "geo/common_grid.hpp"
#include "geo/reprojection.hpp"
#include "io/raster.hpp"
#include "io/sets/left_out.hpp"
#include "io/sets/mosaic.hpp"
#include "io/sets/tile_choice.hpp"

#include <glm/geometric.hpp>

#include <map>
#include <tuple>

namespace relievo {
namespace {

/// The finest of the tiles with the commonest CRS.
Georeference choose_model(const std::vector<OpenedDem>& tiles) {
    std::map<std::pair<std::string, bool>, int> votes;
    for (const OpenedDem& tile : tiles) {
        votes[{tile.georeference.crs, tile.georeference.degrees}] += tile.georeference.located ? 1 : 0;
    }
    return std::ranges::min(tiles, {},
                            [&](const OpenedDem& tile) {
                                const Georeference& place = tile.georeference;
                                return std::tuple(!place.located, -votes.at({place.crs, place.degrees}),
                                                  place.crs.empty(), place.crs,
                                                  std::abs(glm::determinant(place.step)));
                            })
        .georeference;
}

std::vector<Placed> place_tiles(std::vector<OpenedDem> tiles, const Georeference& model, ImportNotes& notes) {
    std::vector<Placed> placed;
    for (OpenedDem& tile : tiles) {
        const Georeference& place = tile.georeference;
        try {
            const Bounds bounds = outline_in(model, place, place.footprint());
            const glm::dmat2 scale = Reprojection(place, model).derivative(glm::dvec2(place.size) / 2.0);
            const double cell = std::sqrt(std::abs(glm::determinant(scale)));
            if (bounds.empty() || !std::isnormal(cell)) {
                throw Error(tr("it lies outside the projection of the others"));
            }
            placed.push_back({std::move(tile), bounds, cell, static_cast<int>(placed.size())});
        } catch (const Error& why) {
            warn_left_out(notes, Topic::Files, tile.file, why.what());
        }
    }
    return placed;
}

/// How large a grid may be made from so many stored cells.
double max_cells_from(double stored) {
    return std::max(16 * stored, 1e8);
}

/// By how much the finest cells must grow for the mosaic not to dwarf its tiles.
double coarsening_for(const std::vector<Placed>& tiles) {
    double stored = 0;
    double covered = 0;
    Bounds all;
    for (const Placed& tile : tiles) {
        const auto cells = static_cast<double>(area(tile.dem.georeference.size));
        stored += cells;
        all.include(tile.bounds);
        covered += cells * std::pow(tile.cell / tiles.front().cell, 2);
    }
    // Gaps cost less than ground, and a coast's tiles leave many.
    const double with_gaps = all.size().x * all.size().y / std::pow(tiles.front().cell, 2);
    return std::ceil(std::sqrt(std::max(covered, with_gaps / 4) / max_cells_from(stored)));
}

void add_tile_notes(const std::vector<Placed>& tiles, double coarsening, ImportNotes& notes) {
    notes.add(Topic::Files, tr("{} tiles joined", tiles.size()));
    if (coarsening > 1) {
        notes.add(Topic::Files, tr("Tiles differ so much in resolution, or lie so far apart, that "
                                   "cells are {} times the size of the finest",
                                   coarsening));
    } else if (tiles.back().cell > 1.01 * tiles.front().cell) {
        notes.add(Topic::Files, tr("Coarser tiles are interpolated to the cells of the finest"));
    }
}

} // namespace

OpenedDem join_tiles(std::vector<OpenedDem> tiles, const DemImport& import) {
    if (tiles.size() == 1) {
        return std::move(tiles.front());
    }
    ImportNotes notes;
    std::vector<Georeference*> places;
    std::ranges::transform(tiles, std::back_inserter(places),
                           [](OpenedDem& tile) { return &tile.georeference; });
    gather_longitudes(places);
    const Georeference model = choose_model(tiles);
    if (!model.located) {
        OpenedDem one = choose_one(std::move(tiles), notes);
        one.notes.add(notes);
        return one;
    }

    drop_unlocated(tiles, notes);
    const std::filesystem::path first_file = tiles.front().file;
    std::vector<Placed> placed = place_tiles(std::move(tiles), model, notes);
    if (placed.empty()) {
        throw file_error("open", first_file, tr("its georeferencing places it nowhere"));
    }
    choose_tiles(placed, import, notes);
    std::ranges::sort(placed, {},
                      [](const Placed& tile) { return std::pair(resolution_class(tile.cell), -tile.order); });

    OpenedDem joined = placed.front().dem;
    joined.files.clear();
    std::vector<MosaicTile> parts;
    std::vector<Georeference> outlines;
    for (const Placed& tile : placed) {
        parts.push_back({tile.dem.georeference, tile.dem.heights});
        outlines.push_back(tile.dem.georeference);
        joined.files.push_back(tile.dem.file);
        joined.notes.add(tile.dem.notes);
        joined.level_step = std::min(joined.level_step, tile.dem.level_step);
        joined.remote |= tile.dem.remote;
        joined.eight_bit &= tile.dem.eight_bit;
        if (!Reprojection(tile.dem.georeference, model).affine()) {
            notes.add(Topic::Crs, tr("Tiles in {} are reprojected", tile.dem.georeference.crs));
        }
    }
    if (placed.size() > 1) {
        const double coarsening = coarsening_for(placed);
        const bool shares_crs =
            Reprojection(joined.georeference, model).affine() && !joined.georeference.crs.empty();
        joined.georeference = shares_crs ? common_grid(joined.georeference, outlines, coarsening)
                                         : common_grid(model, outlines, coarsening * placed.front().cell);
        std::ignore = checked_size(joined.file, joined.georeference.size, kMaxStreamedCells);
        joined.heights = make_mosaic(joined.georeference, parts);
        add_tile_notes(placed, coarsening, notes);
    }
    std::ranges::sort(joined.files);
    joined.notes.add(notes);
    return joined;
}

OpenedDem turned_north_up(OpenedDem dem) {
    const Georeference stored = dem.georeference;
    dem.georeference = common_grid(stored, {stored});
    if (stored.sideways()) {
        std::swap(dem.georeference.cell_m->x, dem.georeference.cell_m->y);
    }
    std::ignore = checked_size(dem.file, dem.georeference.size, kMaxStreamedCells);
    if (static_cast<double>(area(dem.georeference.size)) >
        max_cells_from(static_cast<double>(area(stored.size)))) {
        throw file_error("open", dem.file,
                         tr("it is a rotated strip, which would take {} x {} cells with north up",
                            dem.georeference.size.x, dem.georeference.size.y));
    }
    dem.turned = true;
    dem.heights = make_mosaic(dem.georeference, {{stored, dem.heights}});
    return dem;
}

} // namespace relievo
