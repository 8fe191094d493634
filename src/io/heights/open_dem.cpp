#include "io/heights/open_dem.hpp"

#include "geo/gdal_setup.hpp"
#include "geo/geodesy.hpp"
#include "io/heights/raster_heights.hpp"
#include "io/input_file.hpp"
#include "io/locate.hpp"
#include "io/sample.hpp"
#include "io/sets/attempts.hpp"
#include "io/sets/tiles.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

OpenedDem read_tiles(const Paths& paths, const DemImport& import, const Progress& progress) {
    const auto markers = std::make_shared<VoidMarkers>(import.nodata);
    if (paths.empty()) {
        return as_heights(open_sample("height"), import, markers);
    }
    auto attempts = open_each<OpenedDem>(list_files(paths), RasterOpener(import), progress.part(0, 0.1));
    try_each(attempts, progress.part(0.1, 1), [&](Attempt<OpenedDem>& attempt, const Progress& part) {
        attempt.raster->load(part);
        attempt.raster->header.notes.add(Topic::Files, attempt.raster->header.format, kRoutine);
        attempt.result = as_heights(std::move(attempt.raster), import, markers);
    });
    ImportNotes failures;
    drop_failures(attempts, Topic::Files, failures);

    std::vector<OpenedDem> tiles;
    std::ranges::transform(attempts, std::back_inserter(tiles),
                           [](Attempt<OpenedDem>& attempt) { return std::move(attempt.result); });
    OpenedDem dem = join_tiles(std::move(tiles));
    dem.notes.add(failures);
    return dem;
}

void measure(OpenedDem& dem, const DemImport& import) {
    Georeference& place = dem.georeference;
    add_crs_note(place, dem.notes);
    if (import.cell_m) {
        place.cell_m = import.cell_m;
        dem.notes.add(Topic::CellSize,
                      fmt::format("Cells are given as {:g} x {:g} m", place.cell_m->x, place.cell_m->y));
    } else if (place.located) {
        place.cell_m = measure_cell(place);
        add_cell_note(place, dem.notes);
    } else {
        dem.notes.add(Topic::CellSize, "No georeferencing, so the size of a cell is unknown",
                      dem.kind != HeightKind::Heightmap || import.elevation_range ? kNotable : kRoutine);
    }
    if (!place.located && !import.crs.empty()) {
        dem.notes.add(Topic::Crs, "The coordinate system is not used, as the file has no coordinates");
    }
}

} // namespace

OpenedDem open_dem(const Paths& paths, const DemImport& import, const MemoryBudget& budget,
                   const Progress& progress) {
    limit_gdal_cache(budget.file_blocks);
    OpenedDem dem = read_tiles(paths, import, progress);
    const glm::ivec2 size = dem.heights->size();
    if (size.x < 2 || size.y < 2) {
        throw file_error("open", dem.file,
                         fmt::format("it has {} x {} cells, and a terrain needs 2 x 2", size.x, size.y));
    }
    measure(dem, import);
    if (dem.georeference.rotated()) {
        dem.notes.add(Topic::Orientation, "The grid is rotated, and is shown interpolated to north up");
    }
    if (import.flip) {
        dem.notes.add(Topic::Orientation, "North and south are flipped");
    } else if (std::ranges::count(dem.notes, Topic::Orientation, &Note::topic) == 0) {
        dem.notes.add(Topic::Orientation, "The top of the grid is north", kRoutine);
    }
    return dem;
}

} // namespace relievo
