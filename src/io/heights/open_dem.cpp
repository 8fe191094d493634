#include "io/heights/open_dem.hpp"

#include "geo/area.hpp"
#include "geo/gdal_setup.hpp"
#include "geo/geodesy.hpp"
#include "io/formats/lidar/point_cloud.hpp"
#include "io/formats/tables/point_table.hpp"
#include "io/heights/crop_to_area.hpp"
#include "io/heights/encoded_heights.hpp"
#include "io/heights/raster_heights.hpp"
#include "io/heights/web_tiles.hpp"
#include "io/locate.hpp"
#include "io/remote/degree_tiles.hpp"
#include "io/sample.hpp"
#include "io/sets/attempts.hpp"
#include "io/sets/engine_tiles.hpp"
#include "io/sets/listing.hpp"
#include "io/sets/tile_choice.hpp"
#include "io/sets/tiles.hpp"

#include <fmt/format.h>

#include <ranges>

namespace relievo {
namespace {

using TileAttempt = Attempt<OpenedDem>;

/// A download of web map tiles may hold every zoom level of one place.
void keep_finest_zoom(std::vector<TileAttempt>& attempts, ImportNotes& notes) {
    const auto address = [](const TileAttempt& attempt) {
        return attempt.failure ? std::nullopt : tile_address(attempt.raster->header);
    };
    std::map<std::string, int> finest;
    for (const TileAttempt& attempt : attempts) {
        if (const auto each = address(attempt)) {
            finest[each->set] = std::max(finest[each->set], each->zoom);
        }
    }
    const std::size_t coarser = std::erase_if(attempts, [&](const TileAttempt& attempt) {
        const auto each = address(attempt);
        return each && each->zoom < finest[each->set];
    });
    if (coarser > 0) {
        notes.add(Topic::Files,
                  tr("Only the finest zoom level is used, and {} coarser tiles left out", coarser));
    }
}

/// One tile may be all sea, so the encoding and the order of rows are settled for each set as a whole.
std::map<std::string, DemImport> settle_web_tiles(const std::vector<TileAttempt>& attempts,
                                                  const DemImport& import, ImportNotes& notes) {
    std::map<std::string, std::vector<const Raster*>> sets;
    for (const TileAttempt& attempt : attempts) {
        if (const auto address = attempt.failure ? std::nullopt : tile_address(attempt.raster->header)) {
            sets[address->set].push_back(attempt.raster.get());
        }
    }
    std::map<std::string, DemImport> imports;
    for (const auto& [name, set] : sets) {
        DemImport& own = imports[name] = import;
        if (!own.encoding && own.band.empty()) {
            const EncodingGuess guess = detect_encoding(set);
            own.encoding = guess.encoding;
            add_doubt(guess, notes);
        }
        if (!own.tms && is_encoded(own.encoding) && rows_count_from_south(set)) {
            own.tms = true;
            notes.warn(Topic::TileRows, tr("Rows of tiles seem to count from the south, as in TMS"),
                       Cure{tr("Count From North"), "tile-rows", "xyz"});
        }
    }
    return imports;
}

/// Scattered points are gridded together, since two grids would each stop at their own outermost points.
void merge_surveys(std::vector<TileAttempt>& attempts, const Progress& progress) {
    const auto table_in = [](const TileAttempt& attempt) {
        return attempt.failure || !ancillary_kind(attempt.file).empty()
                   ? nullptr
                   : dynamic_cast<PointTable*>(attempt.raster.get());
    };
    if (std::ranges::count_if(attempts, table_in) < 2) {
        return;
    }
    try_each(attempts, progress, [&](const TileAttempt& attempt, const Progress& part) {
        if (PointTable* table = table_in(attempt)) {
            table->read_rows(part);
        }
    });
    std::map<std::optional<ElevationModel>, std::vector<std::pair<PointTable*, TileAttempt*>>> models;
    for (TileAttempt& attempt : attempts) {
        if (PointTable* table = table_in(attempt); table != nullptr && !table->scattered_over().empty()) {
            models[model_named(attempt.file)].emplace_back(table, &attempt);
        }
    }
    for (auto& [model, tables] : models) {
        while (!tables.empty()) {
            PointTable& survey = *tables.front().first;
            const auto next = std::ranges::find_if(tables | std::views::drop(1), [&](const auto& other) {
                return survey.continues_in(*other.first);
            });
            if (next != tables.end()) {
                survey.absorb(*next->first);
                next->second->raster.reset();
            }
            tables.erase(next != tables.end() ? next : tables.begin());
        }
    }
    std::erase_if(attempts, [](const TileAttempt& attempt) { return !attempt.failure && !attempt.raster; });
}

void read_through(const HeightSource& heights, const Progress& progress) {
    for (const CellRect& block : blocks_of(full_rect(heights.size()), {16384, 256})) {
        progress.throw_if_cancelled();
        std::ignore = heights.read(0, block);
    }
}

OpenedDem read_tiles(const Paths& paths, const DemImport& import, TileCheck check, const Progress& progress) {
    const auto markers = std::make_shared<VoidMarkers>(import.nodata);
    if (paths.empty()) {
        return as_heights(open_sample("height"), import, markers);
    }
    ImportNotes notes;
    const Paths files = list_files(paths, progress.part(0, 0.1));
    auto attempts = open_each<OpenedDem>(files, RasterOpener(import), progress.part(0.1, 0.15));
    keep_finest_zoom(attempts, notes);
    join_point_clouds(attempts);
    join_engine_tiles(attempts, import.kind == HeightKind::Measured, progress.part(0.15, 0.2));
    merge_surveys(attempts, progress.part(0.2, 0.25));
    try_each(attempts, progress.part(0.25, 0.95),
             [](TileAttempt& attempt, const Progress& part) { attempt.raster->load(part); });

    const auto imports = settle_web_tiles(attempts, import, notes);
    try_each(attempts, progress.part(0.95, 1), [&](TileAttempt& attempt, const Progress& part) {
        RasterHeader& header = attempt.raster->header;
        header.notes.add(Topic::Files, header.format, kRoutine);
        const auto address = tile_address(header);
        attempt.result =
            as_heights(std::move(attempt.raster), address ? imports.at(address->set) : import, markers);
        if (check == TileCheck::EveryCell) {
            read_through(*attempt.result.heights, part);
        }
    });
    for (const TileAttempt& attempt : attempts) {
        if (attempt.failure && check == TileCheck::NoneLeftOut) {
            throw FileError(*attempt.failure);
        }
    }
    drop_failures(attempts, Topic::Files, notes);

    std::vector<OpenedDem> tiles;
    std::ranges::transform(attempts, std::back_inserter(tiles),
                           [](TileAttempt& attempt) { return std::move(attempt.result); });
    OpenedDem dem = join_tiles(std::move(tiles), import);
    markers->restore({}); // What it has seen so far may be from tiles that are left out.
    dem.notes.add(notes);
    return dem;
}

/// A damaged file fails the whole, since it would pass for sea if it were left out.
OpenedDem read_degree_tiles(const std::filesystem::path& address, const DemImport& import,
                            const Progress& progress) {
    const OnlineSource source = Catalogue::load().source_of(address);
    const Paths files = fetch_degree_tiles(source, *import.area, progress);
    OpenedDem dem = read_tiles(files, import, TileCheck::NoneLeftOut, progress);
    if (const std::size_t missing = degree_tiles_of(source, *import.area).size() - files.size();
        missing > 0) {
        dem.notes.add(Topic::Files,
                      trn("The source has no file for {} of the square degrees, which is shown as {}",
                          "The source has no file for {} of the square degrees, which are shown as {}",
                          missing, missing, source.missing_is_sea ? tr("sea") : tr("void")));
    }
    dem.file = address;
    dem.files = {address};
    dem.georeference.credit = source.credit;
    crop_to_area(dem, *import.area, source.missing_is_sea ? Surroundings::Sea : Surroundings::Void);
    return dem;
}

OpenedDem read_area(const Paths& paths, const DemImport& import, TileCheck check, const Progress& progress) {
    if (const auto tiled = std::ranges::find_if(paths, is_template); tiled != paths.end()) {
        if (paths.size() > 1 || !import.area) {
            throw file_error("open", *tiled,
                             import.area
                                 ? tr("tiles from a server cannot be joined with other files")
                                 : tr("tiles from a server need an area. Give one with --area or --place"));
        }
        if (is_degree_template(*tiled)) {
            return read_degree_tiles(*tiled, import, progress);
        }
        if (import.area->low.y >= kMercatorLatitude || import.area->high.y <= -kMercatorLatitude) {
            throw file_error("open", *tiled, tr("web map tiles reach only to 85° north and south"));
        }
    }
    OpenedDem dem = read_tiles(paths, import, check, progress);
    if (import.area) {
        crop_to_area(dem, *import.area, Surroundings::Nothing);
    }
    return dem;
}

void measure(OpenedDem& dem, const DemImport& import) {
    Georeference& place = dem.georeference;
    add_crs_note(place, dem.notes);
    if (import.cell_m) {
        place.cell_m = import.cell_m;
        dem.notes.add(Topic::CellSize,
                      tr("Cells are given as {:g} x {:g} m", place.cell_m->x, place.cell_m->y));
    } else if (place.located) {
        place.cell_m = measure_cell(place);
        add_cell_note(place, dem.notes);
    } else {
        dem.notes.add(Topic::CellSize, tr("No georeferencing, so the size of a cell is unknown"),
                      dem.kind != HeightKind::Heightmap || import.elevation_range ? kNotable : kRoutine);
    }
    if (!place.located && !import.crs.empty()) {
        dem.notes.add(Topic::Crs, tr("The coordinate system is not used, as the file has no coordinates"));
    }
}

} // namespace

OpenedDem open_dem(const Paths& paths, const DemImport& import, const std::optional<MemoryBudget>& budget,
                   const Progress& progress, TileCheck check) {
    if (budget) {
        limit_gdal_cache(budget->file_blocks);
    }
    OpenedDem dem = read_area(paths, import, check, progress);
    const glm::ivec2 size = dem.heights->size();
    if (size.x < 2 || size.y < 2) {
        throw file_error("open", dem.file,
                         tr("it has {} x {} cells, and a terrain needs 2 x 2", size.x, size.y));
    }
    measure(dem, import);
    if (import.zoom && !is_zoom_template(dem.file)) {
        dem.notes.add(Topic::Area,
                      tr("The zoom is not used, as this DEM is not made of tiles from a server"));
    }
    if (dem.georeference.rotated()) {
        dem.notes.add(Topic::Orientation, tr("The grid is rotated, and is shown interpolated to north up"));
    }
    if (import.flip) {
        dem.notes.add(Topic::Orientation, tr("North and south are flipped"));
    } else if (std::ranges::count(dem.notes, Topic::Orientation, &Note::topic) == 0) {
        dem.notes.add(Topic::Orientation, tr("The top of the grid is north"), kRoutine);
    }
    return dem;
}

} // namespace relievo
