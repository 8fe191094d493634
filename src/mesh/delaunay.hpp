#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <vector>

namespace relievo {

/// A Delaunay triangulation of some points of a grid, its four corners among them. The arithmetic is exact.
///
/// Two neighbouring points of a row or a column are always joined, since the circle between them holds no
/// other. So inserting every point of an outline makes it part of the triangulation, with no constraints.
class Delaunay {
public:
    explicit Delaunay(glm::ivec2 size);

    [[nodiscard]] const std::vector<glm::ivec2>& points() const { return points_; }
    [[nodiscard]] int count() const { return static_cast<int>(corners_.size() / 3); }
    /// Anticlockwise on a map whose y runs south.
    [[nodiscard]] std::array<glm::ivec2, 3> triangle(int index) const {
        return {points_[corners_[3 * index]], points_[corners_[(3 * index) + 1]],
                points_[corners_[(3 * index) + 2]]};
    }

    /// A triangle that holds `point`, found by walking from triangle `start`.
    [[nodiscard]] int locate(glm::ivec2 point, int start) const;

    /// `point` is new, and lies in or on `triangle`. Adds the triangles that change to `changed`, some
    /// repeatedly.
    void insert(glm::ivec2 point, int triangle, std::vector<int>& changed);

    /// Starts to fetch one triangle, and the neighbours of another that has been fetched.
    void prefetch(int later, int sooner) const;

    /// Makes room, so that growing copies nothing. Memory that is never used costs nothing.
    void reserve(std::size_t triangles);

    struct Parts {
        std::vector<glm::ivec2> points;
        std::vector<unsigned> corners; ///< Three for each triangle.
        std::vector<int> twins;        ///< Of each half-edge.
    };
    [[nodiscard]] Parts take() && { return {std::move(points_), std::move(corners_), std::move(twins_)}; }

private:
    /// A half-edge, remembered while its triangle is rebuilt.
    struct Side {
        unsigned from;
        unsigned to;
        int twin;
    };

    [[nodiscard]] Side side(int edge) const;
    [[nodiscard]] glm::ivec2 start_of(int edge) const { return points_[corners_[edge]]; }
    void link(int edge, int twin);
    /// Makes `slot` the triangle from `outer` to the newest point. Its first half-edge is `outer`.
    void rebuild(int slot, const Side& outer, std::vector<int>& changed);
    void restore_empty_circles(std::vector<int>& changed);

    std::vector<glm::ivec2> points_;
    /// Half-edge e of triangle e / 3 starts at corners_[e], and twins_[e] runs the other way.
    std::vector<unsigned> corners_;
    std::vector<int> twins_;
    std::vector<int> suspects_; ///< Triangles whose first half-edge may need flipping.
};

/// A triangulation of just these points, and the corners of the grid.
[[nodiscard]] Delaunay triangulate_points(glm::ivec2 size, std::vector<glm::ivec2> points);

} // namespace relievo
