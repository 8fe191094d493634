#pragma once

#include "core/polygon.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// From the cell nearest to one corner to that nearest to the other. Throws an Error if that leaves no
/// ground.
[[nodiscard]] CellRect cells_between(const MapPoints& corners, const Dem& dem);

/// All that a Cut depends on.
struct CutRequest {
    std::shared_ptr<const Dem> dem;
    ExportTool tool;
    LoadedVectors file;

    /// Empty if the scene has no cut, or has only begun to draw one.
    [[nodiscard]] static std::optional<CutRequest> of(const Terrain& terrain, const Scene& scene);

    bool operator==(const CutRequest&) const = default;
};

/// The outline that a terrain is cut to. It is immutable, and making one reads no file.
class Cut {
public:
    static constexpr std::size_t kMaxPoints = 200'000;

    enum class Side : std::uint8_t { Inside, Across, Outside };

    /// Throws an Error if its file has not loaded or has no polygons, or if it leaves no ground.
    explicit Cut(const CutRequest& request);

    /// Null for no request.
    [[nodiscard]] static std::shared_ptr<const Cut> of(const std::optional<CutRequest>& request) {
        return request ? std::make_shared<Cut>(*request) : nullptr;
    }

    /// In the DEM's cells, and within them. Seen from above, the ground is to the right of each edge.
    [[nodiscard]] const Polygon& outline() const { return outline_; }
    /// The same, a hair larger, so that cells on its edge are inside.
    [[nodiscard]] Polygon inclusive_outline() const;
    [[nodiscard]] glm::ivec2 cells() const { return cells_; }
    [[nodiscard]] const Bounds& uv_bounds() const { return uv_bounds_; }
    /// The fewest cells that span it.
    [[nodiscard]] CellRect rect() const;
    /// It holds the heights inside, and may be a little wider.
    [[nodiscard]] const HeightRange& range() const { return range_; }

    /// The distance from the outline: 255 from two texels inside, half of that on it, and 0 from two outside.
    [[nodiscard]] const Grid<std::uint8_t>& field() const { return field_; }
    /// Where its outer edges lie, in uv.
    [[nodiscard]] const Bounds& field_bounds() const { return field_bounds_; }

    // These three go by the field, so they are quick, and right to about a five-thousandth of the cut's size.
    [[nodiscard]] bool contains(UvPoint uv) const;
    /// Across if in doubt.
    [[nodiscard]] Side side_of(const Bounds& uv) const;
    /// Makes voids of the samples outside, which are of a grid of `size` over the whole DEM.
    void clear_outside(Samples& samples, glm::ivec2 size) const;

private:
    void measure_distances();
    void measure_range(const Pyramid& pyramid);

    glm::ivec2 cells_;
    Polygon outline_;
    Bounds uv_bounds_;
    HeightRange range_;
    Grid<std::uint8_t> field_;
    Bounds field_bounds_;
    Grid<std::uint8_t> near_outline_; ///< For each block of the field, whether the outline comes near it.
};

/// The cells that an export covers: those of the cut, or else of the crop, or else all.
[[nodiscard]] CellRect exported_cells(const Dem& dem, const MapPoints& crop, const Cut* cut);

/// `placement`, with only what lies within `cut`, which may be null.
[[nodiscard]] Placement with_cut(Placement placement, std::shared_ptr<const Cut> cut);

} // namespace relievo
