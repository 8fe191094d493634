#pragma once

#include "core/texel_grid.hpp"

#include <functional>

namespace relievo {

/// Rings, each closed by a line back to its first point. A point is inside if an odd number of them surround
/// it.
using Polygon = std::vector<CellPoints>;

[[nodiscard]] Bounds bounds_of(const Polygon& polygon);

/// Evenly spaced positions among a DEM's cells.
struct SampleGrid {
    glm::dvec2 first{0.0}; ///< That of sample (0, 0).
    glm::dvec2 spacing{1.0};
    glm::ivec2 size{1};

    /// The centres of some texels, on a DEM of `cells`.
    [[nodiscard]] static SampleGrid of(const TexelGrid& texels, glm::ivec2 cells) {
        return {to_cell(texels.centre_of(texels.rect.begin), cells), texels.spacing * glm::dvec2(cells - 1),
                texels.rect.size()};
    }

    [[nodiscard]] CellPoint at(glm::ivec2 sample) const {
        return CellPoint(first + spacing * glm::dvec2(sample));
    }
    [[nodiscard]] Bounds bounds() const { return {first, at(size - 1)}; }
    [[nodiscard]] SampleGrid part(const CellRect& rect) const {
        return {at(rect.begin), spacing, rect.size()};
    }
};

/// Calls `visit(row, begin, end)` for each run of samples inside. A sample on an edge that two polygons share
/// belongs to one of them.
void for_each_span(const Polygon& polygon, const SampleGrid& samples,
                   const std::function<void(int, int, int)>& visit);

/// 255 for the samples inside, and 0 for the rest.
[[nodiscard]] Grid<std::uint8_t> rasterize(const Polygon& polygon, const SampleGrid& samples);

/// Makes voids of the values outside. With no rings at all, it leaves them alone.
void clear_outside(const Polygon& polygon, const SampleGrid& samples, Grid<float>& values);

[[nodiscard]] bool contains(const Polygon& polygon, CellPoint point);

/// Whether two edges of a ring pass through each other. It tries every pair.
[[nodiscard]] bool crosses_itself(const CellPoints& ring);

} // namespace relievo
