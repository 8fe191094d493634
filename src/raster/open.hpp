#pragma once

#include "core/progress.hpp"
#include "raster/source.hpp"
#include "scene/scene.hpp"

#include <filesystem>
#include <span>

namespace relievo {

// Files are recognised by their content. Whatever cannot be used throws an Error naming the file and cause.

[[nodiscard]] DemFile open_dem(const std::filesystem::path& file, const MemoryBudget& budget,
                               const Progress& progress);

[[nodiscard]] ImageFile open_image(const std::filesystem::path& file, const MemoryBudget& budget,
                                   const Progress& progress);

[[nodiscard]] DemFile open_sample_dem();
[[nodiscard]] ImageFile open_sample_image();

/// Throws unless `file` is a local file that can be read and is not empty.
void require_readable(const std::filesystem::path& file);

/// Sorts one or two files into a DEM and a texture: grey is height, colour is texture. Of two alike, the one
/// with deeper samples, or else the first, is the DEM. A lone colour image leaves `dem` empty.
[[nodiscard]] Sources assign_roles(std::span<const std::filesystem::path> files, const Progress& progress);

} // namespace relievo
