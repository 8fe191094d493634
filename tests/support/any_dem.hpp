#pragma once

#include "support/fixtures.hpp"
#include "support/property.hpp"

#include <random>

namespace relievo::test {

/// With holes, a collar, or so many single voids that they touch at corners.
inline Grid<float> any_dem(int longest = 70) {
    Grid<float> heights = rough_heights({any_int(2, longest), any_int(2, longest)}, any_int(0, 999));
    const int kind = any_int(0, 3);
    heights = kind == 1 ? with_voids(std::move(heights), any_int(0, 999)) : heights;
    const int voids_in_100 = kind >= 2 ? any_int(30, 95) : 0;
    std::mt19937 random(any_int(0, 999));
    for (float& height : heights.cells()) {
        height = std::cmp_less(random() % 100, voids_in_100) ? kVoid : height;
    }
    RC_PRE(!range_of(heights.cells()).empty());
    return heights;
}

} // namespace relievo::test
