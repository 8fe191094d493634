#pragma once

#include "core/progress.hpp"
#include "io/source.hpp"
#include "scene/memory_budget.hpp"
#include "scene/scene.hpp"
#include "terrain/dem.hpp"
#include "terrain/placement.hpp"

#include <functional>
#include <memory>

namespace relievo {

/// What is open. Immutable and cheap to copy.
struct Terrain {
    Sources sources;
    std::shared_ptr<const Dem> dem;
    OpenedImage texture; ///< With no pixels if there is none.

    [[nodiscard]] Notes notes() const {
        Notes all = dem->notes;
        all.add(texture.notes);
        return all;
    }
};

struct LoadOptions {
    MemoryBudget budget = MemoryBudget::of(Scene().memory_mib);
    bool exact = false;      ///< See PyramidOptions.
    bool cells_only = false; ///< Likewise.
    bool as_stored = false;  ///< The file's own cells: not repaired, and not turned north up.
    /// Gets stand-ins, on a worker thread, while a large file with no overviews is scanned.
    std::function<void(Terrain)> on_preview;
};

/// Opens the DEM and the texture, or the sample where `sources` names no DEM. Throws if either is unusable.
[[nodiscard]] Terrain load_terrain(const Sources& sources, const LoadOptions& options,
                                   const Progress& progress = {});

/// The same DEM with the texture of `sources`.
[[nodiscard]] Terrain with_texture(Terrain terrain, const Sources& sources, const MemoryBudget& budget,
                                   const Progress& progress = {});

[[nodiscard]] Placement place(const Dem& dem, const Relief& relief);

} // namespace relievo
