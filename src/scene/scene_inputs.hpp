// The files that a scene names.
#pragma once

#include "scene/scene.hpp"

namespace relievo {

[[nodiscard]] Sources sources_of(const Scene& scene);

/// The DEM's list of files, then each layer's, the second DEM's, that of the outline to compare within, and
/// the cut's.
[[nodiscard]] std::vector<Paths*> file_lists(Scene& scene);

/// Every file, folder and archive that the scene names.
[[nodiscard]] Paths inputs_of(Scene scene);

/// The URLs among its files.
[[nodiscard]] Paths addresses_of(Scene scene);

} // namespace relievo
