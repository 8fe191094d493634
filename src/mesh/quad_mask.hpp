#pragma once

#include "core/grid.hpp"

#include <array>
#include <cstdint>

namespace relievo {

/// The quads of a grid that a mesh covers. No two of them meet only at a corner, so walls round them are a
/// manifold.
class QuadMask {
public:
    /// Those whose corners are all valid. A valid cell that has no such quad keeps all of its own, so that
    /// every one lies within the mesh.
    explicit QuadMask(const Grid<float>& heights);

    [[nodiscard]] bool is_whole() const { return kept_.empty(); }

    /// By its north-west corner. False off the grid.
    [[nodiscard]] bool has(glm::ivec2 quad) const {
        return quad.x >= 0 && quad.y >= 0 && quad.x < quads_.x && quad.y < quads_.y &&
               (kept_.empty() || kept_[quad] != 0);
    }

    /// From the first to the last quad each way. Empty if there is none.
    [[nodiscard]] CellRect extent() const;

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

/// Gives each void beside the ground the mean of its valid neighbours, so that a quad there is no cliff, and
/// fills the rest smoothly.
[[nodiscard]] Grid<float> with_ground_continued(const Grid<float>& heights);

} // namespace relievo
