#pragma once

#include "core/geometry.hpp"
#include "io/raster.hpp"

#include <optional>
#include <vector>

namespace relievo {

struct TablePoint {
    glm::dvec2 place; ///< In map units.
    float height;
};
using TablePoints = std::vector<TablePoint>;
inline constexpr std::int64_t kMaxPoints = 50'000'000;

struct Gridded {
    Grid<float> heights;
    MapFrame frame;
};

[[nodiscard]] Bounds bounds_of(const TablePoints& points);

/// The points as they are, if they are the cells of a regular grid: in any order, with any left out, and with
/// their coordinates rounded.
[[nodiscard]] std::optional<Gridded> on_own_grid(const TablePoints& points);

/// Linear between neighbouring points, and void outside their convex hull. A dense cloud is averaged in each
/// cell instead, with only the gaps interpolated. Throws, naming `file`, if the points cover no area.
[[nodiscard]] Gridded interpolate_points(const TablePoints& points, std::optional<double> spacing,
                                         const std::filesystem::path& file, const Progress& progress);

} // namespace relievo
