#pragma once

#include "core/geometry.hpp"
#include "scene/scene.hpp"
#include "scene/tools/tool_inputs.hpp"
#include "terrain/cut.hpp"
#include "terrain/dem.hpp"
#include "terrain/placement.hpp"

namespace relievo {

/// The part of a DEM to export.
struct ExportRegion {
    /// `crop` is two corners in map coordinates, or else nothing, and `cut` may be null. Throws an Error if
    /// they leave no ground.
    ExportRegion(const Dem& dem, const Relief& relief, const MapPoints& crop, const Cut* cut,
                 std::size_t budget, const Progress& progress);

    Bounds uv_bounds{glm::dvec2(0), glm::dvec2(1)}; ///< Of the whole DEM.
    /// Its own heights, place and size. Of the rest, only the kind is set.
    Dem part;
    /// As in the view, but enlarged so that its own longer side, or its cut's, has the scene's size.
    Placement placement;

    /// A point of the DEM, in the cells of a grid of `size` over the part.
    [[nodiscard]] CellPoint cell_at(UvPoint uv, glm::ivec2 size) const {
        return to_cell(UvPoint((uv - uv_bounds.low) / uv_bounds.size()), size);
    }

    /// The cut's outline in those cells. Empty if there is none.
    [[nodiscard]] Polygon outline_at(const Cut* cut, glm::ivec2 size) const;

    /// Keeps the shape.
    void enlarge(double times);

    /// Its place if resampled to `size` from edge to edge.
    [[nodiscard]] Georeference place_at(glm::ivec2 size) const;
};

} // namespace relievo
