// Which of the rasters in a download make the terrain. docs/formats.md has the rules.
#pragma once

#include "io/source.hpp"

namespace relievo {

/// A tile as it lies in the cells of the model, the tile whose CRS the terrain takes.
struct Placed {
    OpenedDem dem;
    Bounds bounds;
    double cell = 1; ///< The side of its own cells.
    int order = 0;
};

/// Drops masks, counts and the like, control points, the unwanted one of a DTM and a DSM, and strays from
/// elsewhere. It says why in `notes`, and always keeps one.
void choose_tiles(std::vector<Placed>& tiles, const DemImport& import, ImportNotes& notes);

/// The same for files that have no georeferencing, while others do. It keeps none of them.
void drop_unlocated(std::vector<OpenedDem>& tiles, ImportNotes& notes);

/// The likeliest of files that all lack it.
[[nodiscard]] OpenedDem choose_one(std::vector<OpenedDem> files, ImportNotes& notes);

/// By its name, or else its folder's.
[[nodiscard]] std::optional<ElevationModel> model_named(const std::filesystem::path& file);

} // namespace relievo
