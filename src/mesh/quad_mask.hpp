#pragma once

#include "core/grid.hpp"

#include <array>
#include <cstdint>

namespace relievo {

/// The quads of a grid that a mesh covers. No two of them meet only at a corner, so walls round them are a
/// manifold.
class QuadMask {
public:
    /// Those with a valid corner, so that every valid cell lies within the mesh.
    explicit QuadMask(const Grid<float>& heights);

    [[nodiscard]] bool is_whole() const { return kept_.empty(); }

    /// By its north-west corner. False off the grid.
    [[nodiscard]] bool has(glm::ivec2 quad) const {
        return quad.x >= 0 && quad.y >= 0 && quad.x < quads_.x && quad.y < quads_.y &&
               (kept_.empty() || kept_[quad] != 0);
    }

    /// For a triangle that does not cross the outline.
    [[nodiscard]] bool covers(const std::array<glm::ivec2, 3>& triangle) const {
        return kept_.empty() || has((triangle[0] + triangle[1] + triangle[2]) / 3);
    }

    /// Whether the edge between two points is part of the outline.
    [[nodiscard]] bool borders(glm::ivec2 from, glm::ivec2 to) const;

    /// The points of the outline where it goes round voids.
    [[nodiscard]] std::vector<glm::ivec2> rim_of_voids() const;

private:
    void widen_pinches();

    glm::ivec2 quads_;
    Grid<std::uint8_t> kept_; ///< Empty for all.
};

/// Fills the voids that do not reach the grid's edge.
void fill_enclosed_voids(Grid<float>& heights);

} // namespace relievo
