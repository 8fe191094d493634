#pragma once

#include "core/clipping.hpp"
#include "mesh/triangulation.hpp"

#include <bit>
#include <unordered_map>

namespace relievo {

/// A Delaunay triangulation of points with whole coordinates, into which edges can be forced. The arithmetic
/// is exact, and every triangle has an area. Where two forced edges cross, both bend through the nearest
/// whole point.
class ConstrainedDelaunay {
public:
    enum class Kind : std::uint8_t {
        Free,
        Crease,
        Outline, ///< A crease that also parts inside from outside. Two in the same place make a plain one.
    };

    /// They may repeat, and span less than 2^29.
    explicit ConstrainedDelaunay(std::vector<glm::ivec2> points);

    /// Both ends are among the points.
    void constrain(glm::ivec2 from, glm::ivec2 to, Kind kind);

    /// The triangles that an odd number of outlines surround. Only its points and corners are set.
    [[nodiscard]] Tin inside() const;

private:
    struct Segment {
        unsigned from;
        unsigned to;
        Kind kind;
    };

    /// A half-edge, remembered while its triangle is rebuilt.
    struct Side {
        unsigned from;
        int twin;
        Kind kind = Kind::Free;
    };

    [[nodiscard]] static std::uint64_t key_of(glm::ivec2 point) {
        return std::bit_cast<std::uint64_t>(std::array{point.x, point.y});
    }
    /// Positive if the three points run anticlockwise.
    [[nodiscard]] std::int64_t winding(unsigned a, unsigned b, unsigned c) const;
    [[nodiscard]] unsigned end_of(int edge) const;
    [[nodiscard]] Side side(int edge) const { return {corners_[edge], twins_[edge], kinds_[edge]}; }
    [[nodiscard]] int edge_between(unsigned from, unsigned to) const;
    [[nodiscard]] int locate(glm::ivec2 point, int edge) const;

    void set_triangle(int slot, const std::array<Side, 3>& sides);
    void set_kind(int edge, Kind kind);
    void add_kind(int edge, Kind kind);
    void flip(int edge);
    void restore_empty_circles(std::vector<int> suspects);
    /// Returns its index, which is an old one if it is there already.
    unsigned insert(glm::ivec2 point, int near_edge);

    /// Forces the first piece of the segment, and leaves the rest in `pending_`.
    void advance(const Segment& segment);
    void split_at_crossing(const Segment& segment, int edge);
    void flip_away(std::vector<std::pair<unsigned, unsigned>> crossing, const Segment& segment);

    glm::ivec2 origin_{0}; ///< Of `points_`, whose first four are the corners of a box around the rest.
    std::vector<glm::ivec2> points_;
    std::vector<unsigned> corners_; ///< See Delaunay.
    std::vector<int> twins_;
    std::vector<Kind> kinds_;
    std::vector<int> leaving_; ///< A half-edge from each point.
    std::unordered_map<std::uint64_t, unsigned> indices_;
    std::vector<Segment> pending_;
};

} // namespace relievo
