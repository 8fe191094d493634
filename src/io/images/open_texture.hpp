#pragma once

#include "core/tasks/progress.hpp"
#include "io/source.hpp"
#include "scene/memory_budget.hpp"

namespace relievo {

/// Opens files, folders and archives as one texture for a DEM at `ground`: in their true place if both are
/// georeferenced, and otherwise stretched over it. Fails as open_dem() does. An image that misses the DEM
/// gives a warning and no pixels. `budget` is for the pixels that stay in memory, in bytes.
[[nodiscard]] OpenedImage open_texture(const Paths& paths, const TextureImport& import,
                                       const Georeference& ground, std::size_t budget,
                                       const Progress& progress = {});

[[nodiscard]] OpenedImage open_sample_texture(const TextureImport& import, std::size_t budget);

} // namespace relievo
