#pragma once

#include "geo/globe.hpp"
#include "io/source.hpp"
#include "terrain/heights/pyramid.hpp"
#include "terrain/heights/summary.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace relievo {

/// A scanned DEM.
struct Dem {
    std::string name;   ///< Of the files that are in use.
    glm::ivec2 size{0}; ///< Cells in the file. A preview's pyramid has fewer, over the same ground.
    HeightKind kind = HeightKind::Heightmap;
    Georeference georeference;
    std::shared_ptr<const Globe> globe; ///< Null for a flat map.
    ImportNotes notes;
    std::vector<std::string> bands; ///< What there is to choose from.
    std::vector<std::string> variables;
    TablePreview table;

    std::shared_ptr<const Pyramid> pyramid;         ///< With the repairs.
    std::shared_ptr<const HeightSource> unrepaired; ///< For readouts.
    /// The cells for nearest sampling and the tools: smoothing that the user did not ask for is left out.
    std::shared_ptr<const HeightSource> nearest;
    DemSummary summary;
    Grid<glm::dvec2> cell_sizes; ///< See measure_cells().

    [[nodiscard]] bool preview() const { return pyramid->size() != size; }

    [[nodiscard]] std::optional<Site> site() const { return globe ? globe->site() : std::nullopt; }
    /// The camera's heading towards true north, or towards the grid's if that is not known.
    [[nodiscard]] double north() const { return -site().value_or(Site()).convergence; }

    /// `nearest` at level 0, and the pyramid above it. `rect` lies within the level.
    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const {
        return level == 0 ? nearest->read(0, rect) : pyramid->read(level, rect).heights;
    }

    /// The cell at map coordinates. Throws an Error if they are off the DEM.
    [[nodiscard]] CellPoint locate(MapPoint map) const;

    [[nodiscard]] glm::ivec2 nearest_cell(CellPoint cell) const {
        return glm::clamp(glm::round(cell), glm::dvec2(0), glm::dvec2(size - 1));
    }

    /// The unrepaired cell nearest to `uv`. It may read the file, and throw.
    [[nodiscard]] float cell_at(UvPoint uv) const;
};

struct ScanOptions {
    std::size_t budget = 0;
    bool exact = false;      ///< See PyramidOptions.
    bool cells_only = false; ///< Likewise.
    bool as_stored = false;  ///< Leaves the repairs out, though not their notes.
    /// Gets stand-ins, on a worker thread, while a large file with no overviews is scanned.
    std::function<void(std::shared_ptr<const Dem>)> on_preview;
    std::function<std::string()> identity; ///< Of the file's heights. See PyramidOptions.
};

/// Builds the pyramid, settles what only the values can tell, and makes the repairs. Throws if every cell is
/// void.
[[nodiscard]] std::shared_ptr<const Dem> scan_dem(const OpenedDem& file, const DemImport& import,
                                                  const ScanOptions& options, const Progress& progress);

} // namespace relievo
