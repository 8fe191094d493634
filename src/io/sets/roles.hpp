#pragma once

#include "core/progress.hpp"
#include "scene/sources.hpp"

namespace relievo {

/// Sorts files, and those in folders and archives, into a DEM and a texture: grey is height, and colour is
/// texture. docs/formats.md has the rules for the rest. Colour images alone leave `dem` empty, unless
/// `need_dem`.
[[nodiscard]] Sources assign_roles(const Paths& paths, const DemImport& import, bool need_dem,
                                   const Progress& progress = {});

} // namespace relievo
