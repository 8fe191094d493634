// Where a print has room for its name. All of it is on a Lattice.
#pragma once

#include "mesh/solid.hpp"

namespace relievo {

/// A stretch of wall that is smooth, and faces more or less south.
struct FrontWall {
    glm::ivec2 from{0}; ///< See WallEngraving.
    glm::ivec2 to{0};
    double length = 0; ///< 0 if there is none.
};

/// The one that is best for a name: long, and near the front.
[[nodiscard]] FrontWall front_wall(const Rings& region);

/// A flat tab in front of a print.
struct Plaque {
    Bounds plate; ///< It reaches under the ground, to join it.
    Bounds face;  ///< The part that is clear for letters.
};

/// `unit` is that of the Lattice, in millimetres.
[[nodiscard]] Plaque plaque_for(const Rings& ground, double unit);

} // namespace relievo
