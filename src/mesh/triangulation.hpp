#pragma once

#include "core/tasks/progress.hpp"
#include "mesh/quad_mask.hpp"

namespace relievo {

/// Triangles between some points of a grid, anticlockwise from above.
struct Tin {
    glm::ivec2 size{2}; ///< Of the grid.
    std::vector<glm::ivec2> points;
    std::vector<float> heights; ///< Of each point. Beside voids, the ground is continued.
    std::vector<unsigned> corners;
    double error = 0; ///< The most that it misses any valid cell by.
};

struct TinGoal {
    double max_error = 0;
    std::size_t max_triangles = 0;
    bool solid = false; ///< Whether the walls and the bottom count too.
};

/// Refines a grid of under 2^31 cells until either goal is reached. The outline of any voids is kept whole,
/// whatever it takes.
///
/// This is the greedy insertion of Garland and Heckbert, "Fast Polygonal Approximation of Terrains and Height
/// Fields", in rounds. Each inserts the worst cell of every triangle that is nearly as bad as the worst of
/// all, from north to south, and then scans the changed triangles on all cores. So there is no heap, and
/// memory is read in order.
[[nodiscard]] Tin triangulate(const Grid<float>& heights, const QuadMask& footprint, const TinGoal& goal,
                              const Progress& progress = {});

/// Every point, split as the fixed grid is.
[[nodiscard]] Tin full_tin(const Grid<float>& heights, const QuadMask& footprint);

} // namespace relievo
