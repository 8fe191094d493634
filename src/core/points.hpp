#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <limits>
#include <vector>

namespace relievo {

/// A position in one coordinate space. It computes like any vector, but a vector, or a point of another
/// space, does not convert to it unasked, so a mix-up does not compile. Positions in the scene are the only
/// ones with three components.
template <class Space>
struct Point : glm::dvec2 {
    constexpr Point() : glm::dvec2(0) {}
    constexpr Point(double first, double second) : glm::dvec2(first, second) {}
    constexpr explicit Point(const glm::dvec2& position) : glm::dvec2(position) {}
    template <class Other>
    explicit Point(const Point<Other>&) = delete;
};

/// Columns from the west and rows from the north. (0, 0) is the centre of the north-west cell.
using CellPoint = Point<struct CellSpace>;

/// The same from (0, 0) to (1, 1), the centre of the south-east cell. It holds for any grid over the same
/// ground.
using UvPoint = Point<struct UvSpace>;

/// In a coordinate reference system, east first. Column and row for a file with no georeferencing.
using MapPoint = Point<struct MapSpace>;

using CellPoints = std::vector<CellPoint>;
using MapPoints = std::vector<MapPoint>;

/// Stands between two parts of a path that are not joined.
inline constexpr MapPoint kPathBreak{std::numeric_limits<double>::infinity(), 0};

/// From the top left of a picture.
using ScreenPoint = Point<struct ScreenSpace>;

template <class Space>
[[nodiscard]] double distance(const Point<Space>& from, const Point<Space>& to) {
    return glm::length(glm::dvec2(to - from));
}

// Between the two spaces of a grid of `size` cells.

[[nodiscard]] inline UvPoint to_uv(CellPoint cell, glm::ivec2 size) {
    return UvPoint(cell / glm::dvec2(size - 1));
}

[[nodiscard]] inline CellPoint to_cell(UvPoint uv, glm::ivec2 size) {
    return CellPoint(uv * glm::dvec2(size - 1));
}

} // namespace relievo
