#pragma once

#include <glm/vec3.hpp>

namespace relievo {

/// How a scene's second DEM is set against its first. Heights are in the DEM's unit.
struct Comparison {
    double threshold = 0; ///< A smaller difference counts as no change.
    /// How far the second lies east of, north of and above the first, in metres. It is moved back by that.
    glm::dvec3 shift{0.0};
    double swipe =
        1; ///< How much of the terrain, from the west, has the first's heights. The rest has the second's.

    bool operator==(const Comparison&) const = default;
};

} // namespace relievo
