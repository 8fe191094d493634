#pragma once

#include "mesh/solid.hpp"
#include "scene/export_settings.hpp"

namespace relievo {

/// As many as are asked for, or the fewest that fit the bed either way round. Throws an Error past
/// kTileLimits.
[[nodiscard]] glm::ivec2 count_tiles(glm::dvec2 size_mm, const ExportSettings& settings);

/// Equal rectangles over a print's outline, on a Lattice whose unit is `unit` millimetres.
class Tiling {
public:
    Tiling(Rings region, glm::ivec2 count, double unit)
        : region_(std::move(region)), bounds_(bounds_of(region_)), count_(count), unit_(unit) {}

    [[nodiscard]] Rings rectangle(glm::ivec2 tile) const;
    [[nodiscard]] Rings piece(glm::ivec2 tile) const { return intersection_of(region_, rectangle(tile)); }

    /// Holes in the seams of a piece, with their axes `height` up. Each has a twin in the neighbour, and a
    /// millimetre of wall round it.
    [[nodiscard]] std::vector<WallEngraving> joints(const Rings& piece, glm::dvec2 hole_mm,
                                                    double height) const;

    /// The tile's name in its file, mirrored to be read from below. Empty if the piece has no room for it.
    [[nodiscard]] Rings number(glm::ivec2 tile, const Rings& piece) const;

private:
    [[nodiscard]] glm::dvec2 corner(glm::ivec2 tile) const;

    Rings region_;
    Bounds bounds_;
    glm::ivec2 count_;
    double unit_;
};

} // namespace relievo
