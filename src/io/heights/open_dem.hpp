#pragma once

#include "core/tasks/progress.hpp"
#include "io/source.hpp"
#include "scene/memory_budget.hpp"

namespace relievo {

/// How far a tile is checked before it joins the others.
enum class TileCheck : std::uint8_t {
    Length,
    EveryCell,
    NoneLeftOut, ///< As Length, but one that fails takes the others with it.
};

/// Opens files, folders and archives as one DEM, or the sample if there are none. Whatever cannot be used
/// throws an Error that names the file and the cause, or among other tiles leaves a warning. `budget`, if
/// there is one, limits the cache of blocks that all files share.
[[nodiscard]] OpenedDem open_dem(const Paths& paths, const DemImport& import,
                                 const std::optional<MemoryBudget>& budget, const Progress& progress = {},
                                 TileCheck check = TileCheck::Length);

} // namespace relievo
