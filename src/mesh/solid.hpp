#pragma once

#include "mesh/clipped_surface.hpp"

namespace relievo {

/// A closed mesh for a printer: Z up, +Y north, anticlockwise from outside.
struct Solid {
    std::vector<glm::vec3> vertices;
    std::vector<unsigned> corners;
};

/// From the points of a Tin to a Solid's.
struct SolidFrame {
    glm::dvec2 unit{1.0};
    glm::dvec2 south_west{0.0}; ///< The point that becomes the origin.

    [[nodiscard]] glm::vec3 at(glm::dvec2 point, double z) const {
        return {(point.x - south_west.x) * unit.x, (south_west.y - point.y) * unit.y, z};
    }
};

/// Shapes that are sunk into a face by `depth`, or raised if that is negative. They keep clear of the face's
/// edges.
struct Engraving {
    Rings shapes;
    double depth = 0;
};

/// One on the stretch of wall between two points of the rim, which run left to right as it is seen from
/// outside. Its shapes are in units of a square Lattice: to the right of the stretch's middle, and down from
/// the bottom, so negative.
struct WallEngraving : Engraving {
    glm::ivec2 from{0};
    glm::ivec2 to{0};
};

struct Engravings {
    Engraving underside; ///< As seen from above.
    std::vector<WallEngraving> walls;
    double band = 0; ///< The height of wall that those lie within. The top is nowhere as low.
};

/// Walls a surface in, down to a flat bottom at 0. Its heights are the solid's, and positive.
[[nodiscard]] Solid close_solid(Tin top, const SolidFrame& frame, const Engravings& engravings = {});

/// A layer of even thickness on a surface.
[[nodiscard]] Solid close_layer(const Tin& bottom, const SolidFrame& frame, double thickness);

} // namespace relievo
