#pragma once

#include "core/grid.hpp"
#include "geo/georeference.hpp"

#include <memory>
#include <span>
#include <vector>

namespace relievo {

/// Maps positions in the cells of one grid to those of another, whatever their CRS. A grid with no CRS is
/// taken to share the other's, or WGS 84 if only it is in degrees. Any thread may use it; copies share their
/// state.
class Reprojection {
public:
    /// Throws an Error, whose text completes "Cannot open FILE: ", if there is no way between the two.
    Reprojection(const Georeference& from, const Georeference& to);

    /// Whether the two share their map coordinates.
    [[nodiscard]] bool affine() const { return transform_ == nullptr; }

    /// NaN where the projection fails.
    [[nodiscard]] glm::dvec2 operator()(glm::dvec2 cell) const;

    /// Every column of `xs` with every row of `ys`, both ascending and about `spacing` apart. Projects only
    /// some, and interpolates the rest to about a tenth of the spacing. A position's result depends on no
    /// other.
    [[nodiscard]] Grid<glm::dvec2> operator()(std::span<const double> xs, std::span<const double> ys,
                                              double spacing) const;

    /// How far one cell east and one cell south of `cell` are, in the other grid's cells.
    [[nodiscard]] glm::dmat2 derivative(glm::dvec2 cell) const;

private:
    struct Transform;

    Georeference from_;
    Georeference to_;
    glm::dmat2 map_to_cell_;
    std::shared_ptr<Transform> transform_;
};

/// Evenly spread positions, from corner to corner of `bounds`.
[[nodiscard]] std::vector<glm::dvec2> spread_over(const Bounds& bounds, int per_side);

} // namespace relievo
