#pragma once

#include "scene/scene.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// The ground's colour as one image for an export: the layers, with contours and water and without light. Its
/// edges lie on those of `uv_bounds`. Unless `size` is given, it has the pixels of the finest image or of the
/// DEM, within limits. Throws if a file cannot be read.
[[nodiscard]] Image bake_colours(const Terrain& terrain, const Scene& scene, const Bounds& uv_bounds,
                                 std::optional<glm::ivec2> size, const Progress& progress = {});

/// The uppermost materials layer that is visible, or null.
[[nodiscard]] const Layer* find_materials(const Layers& layers);

/// A splat map of that layer. See Materials::paint().
[[nodiscard]] Image bake_weights(const Terrain& terrain, const Layer& materials, const Bounds& uv_bounds,
                                 glm::ivec2 size, const Progress& progress);

} // namespace relievo
