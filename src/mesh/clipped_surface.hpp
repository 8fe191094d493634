#pragma once

#include "core/clipping.hpp"
#include "core/polygon.hpp"
#include "mesh/triangulation.hpp"

namespace relievo {

/// Whole coordinates, two million or so across a grid, in which outlines and triangles meet exactly. A unit
/// is a power of two, so a float holds any of them with no rounding.
struct Lattice {
    /// For a grid of `size` whose cells are `cell` apart.
    Lattice(glm::ivec2 size, glm::dvec2 cell);

    double unit; ///< In the unit of `cell`.
    glm::dvec2 per_cell;

    [[nodiscard]] Rings of(const Polygon& cells) const;
    [[nodiscard]] Tin of(Tin tin) const;
};

/// Triangles that fill what an odd number of the rings surround, with edges along the closed `creases` and
/// the open `lines`. Where the region would touch itself at a point, it is parted by a few units, so that
/// walls round it are a manifold. Only the points and the corners are set.
[[nodiscard]] Tin triangulate_region(Rings region, const Rings& creases,
                                     std::span<const std::array<glm::ivec2, 2>> lines = {},
                                     const Progress& progress = {});

/// A surface on a Lattice, from which pieces of any shape can be cut.
class ClippedSurface {
public:
    explicit ClippedSurface(Tin tin);

    /// All that it covers.
    [[nodiscard]] Rings footprint() const;

    /// Its own triangles within `region`, split along the outline and the `creases`. So the piece is the same
    /// surface. Where it reaches off the footprint, its heights mean nothing.
    [[nodiscard]] Tin piece(const Rings& region, const Rings& creases, const Progress& progress) const;

private:
    [[nodiscard]] float height_at(glm::ivec2 point) const;
    [[nodiscard]] glm::ivec2 bucket_of(glm::ivec2 point) const;

    Tin tin_;
    Grid<std::vector<unsigned>> buckets_; ///< The first corners of the triangles that come near each.
};

/// A region that lies higher or lower than what is around it. Its side leans by a few units, so that every
/// point still has one height: any number of steps can then overlap, and the surface stays a manifold.
class Step {
public:
    explicit Step(Rings region = {}) : region_(std::move(region)), index_(region_) {}

    [[nodiscard]] const Rings& region() const { return region_; }
    [[nodiscard]] bool contains(glm::ivec2 point) const { return index_.contains(point); }

    /// Adds the foot and the top of its side.
    void add_creases(Rings& creases) const;

private:
    Rings region_;
    RegionIndex index_;
};

} // namespace relievo
