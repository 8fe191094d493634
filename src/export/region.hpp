#pragma once

#include "core/geometry.hpp"
#include "scene/scene.hpp"
#include "scene/tools/tool_inputs.hpp"
#include "terrain/dem.hpp"
#include "terrain/placement.hpp"

namespace relievo {

/// From the cell nearest to one corner to that nearest to the other. Throws an Error if that leaves no
/// ground.
[[nodiscard]] CellRect cells_between(const MapPoints& corners, const Dem& dem);

/// The part of a DEM to export.
struct ExportRegion {
    /// `crop` is two corners in map coordinates, or else nothing. Throws an Error if it leaves no ground.
    ExportRegion(const Dem& dem, const Relief& relief, const MapPoints& crop, std::size_t budget,
                 const Progress& progress);

    Bounds uv_bounds{glm::dvec2(0), glm::dvec2(1)}; ///< Of the whole DEM.
    /// Its own heights, place and size. Of the rest, only the kind is set.
    Dem part;
    /// As in the view, but enlarged so that its own longer side has the scene's size.
    Placement placement;

    /// Keeps the shape.
    void enlarge(double times);

    /// Its place if resampled to `size` from edge to edge.
    [[nodiscard]] Georeference place_at(glm::ivec2 size) const;
};

} // namespace relievo
