// Boolean operations on polygons with whole coordinates, by Clipper.
#pragma once

#include "core/geometry.hpp"

#include <vector>

namespace relievo {

/// Closed by a line back to its first point. Coordinates lie within 2^29 of zero.
using Ring = std::vector<glm::ivec2>;
/// A region. Those that these functions return do not cross, and holes run the other way round than outer
/// rings.
using Rings = std::vector<Ring>;

/// What an odd number of any rings surround.
[[nodiscard]] Rings even_odd(const Rings& rings);

// These take regions as they are returned here. `a` may be several of them together.
[[nodiscard]] Rings union_of(const Rings& a, const Rings& b = {});
[[nodiscard]] Rings intersection_of(const Rings& a, const Rings& b);
[[nodiscard]] Rings difference_of(const Rings& a, const Rings& b);

/// Larger by `distance` all round, or smaller if that is negative. Corners stay sharp down to about 30°.
[[nodiscard]] Rings offset_by(const Rings& region, double distance);

/// The ground within half of `width` of some open lines.
[[nodiscard]] Rings ribbons_along(const Rings& lines, double width);

/// Without the points that lie within `tolerance` of the line through the rest, by Douglas and Peucker's
/// method. The ends stay.
[[nodiscard]] Ring simplified(const Ring& line, double tolerance);

/// Negative for a hole.
[[nodiscard]] double area_of(const Ring& ring);
[[nodiscard]] Bounds bounds_of(const Rings& rings);
[[nodiscard]] Ring rectangle_ring(const Bounds& bounds);

/// Each point times `scale`, plus `shift`. A mirror leaves the rings the wrong way round, until even_odd()
/// has had them.
[[nodiscard]] Rings transformed(Rings rings, glm::dvec2 scale, glm::dvec2 shift);

/// Tells quickly which points lie in a region.
class RegionIndex {
public:
    explicit RegionIndex(const Rings& region);

    [[nodiscard]] bool contains(glm::ivec2 point) const;

private:
    [[nodiscard]] std::size_t band_of(int y) const;

    Bounds bounds_;
    std::vector<std::vector<std::pair<glm::ivec2, glm::ivec2>>>
        bands_; ///< The edges in each, upper end first.
};

} // namespace relievo
