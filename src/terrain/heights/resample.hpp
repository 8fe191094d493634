#pragma once

#include "core/tasks/progress.hpp"
#include "terrain/heights/pyramid.hpp"

namespace relievo {

// Both return `size` evenly spaced heights, at least 2 x 2, from edge to edge of the DEM.

/// Vertex j of n takes the cell `cells * j / (n - 1)`, counted from the west or the south and clamped to the
/// last: the rule of the usual Unity script.
[[nodiscard]] Grid<float> sample_nearest(const HeightSource& source, glm::ivec2 size,
                                         const Progress& progress = {});

/// Interpolates between cell centres. Where a vertex spans several cells it takes their mean, so that the
/// grid does not alias; planes stay exact, up to the edges.
[[nodiscard]] Grid<float> sample_bilinear(const Pyramid& pyramid, glm::ivec2 size,
                                          const Progress& progress = {});

/// Just `part` of that. A height does not depend on the part that it is asked for in.
[[nodiscard]] Grid<float> sample_part(const Pyramid& pyramid, glm::ivec2 size, const CellRect& part,
                                      const Progress& progress);

} // namespace relievo
