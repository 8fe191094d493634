#pragma once

#include "core/tasks/progress.hpp"
#include "scene/sources.hpp"

namespace relievo {

/// Sorts files, and those in folders and archives, into a DEM and layers of images: grey is height, and
/// colour is an image. docs/formats.md has the rules for the rest. Colour images alone leave `dem` empty,
/// unless `need_dem`. A template is imagery, unless it comes first and `need_dem`.
[[nodiscard]] FileRoles assign_roles(Paths paths, const DemImport& import, bool need_dem,
                                     const Progress& progress = {});

/// The same for files that are all images, whatever they look like. Throws if none can be opened.
[[nodiscard]] std::vector<Paths> assign_layers(Paths paths, const Progress& progress = {});

} // namespace relievo
