#pragma once

#include "core/polygon.hpp"

#include <functional>

namespace relievo {

/// The rings round the ground at or below `level`, in the grid's cells, by marching squares. They close a
/// cell or two beyond its edges. Voids are dry, and so are the cells that `may_be_wet` refuses.
[[nodiscard]] Polygon shoreline(const Grid<float>& heights, float level,
                                const std::function<bool(glm::ivec2)>& may_be_wet);

} // namespace relievo
