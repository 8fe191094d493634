#pragma once

#include "core/progress.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// What the surface is painted with, before any light: the texture, or else the look's colours, with its
/// contours and water. The image's edges lie on those of `uv_bounds`. It has the pixels of the texture or the
/// DEM, within limits.
[[nodiscard]] Image surface_colours(const Terrain& terrain, const Scene& scene, const Bounds& uv_bounds,
                                    const Progress& progress = {});

} // namespace relievo
