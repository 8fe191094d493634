#pragma once

#include "core/tasks/progress.hpp"
#include "scene/tools/tool_inputs.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/ground_metric.hpp"

#include <string>

namespace relievo {

struct Viewshed {
    CellMask visible;
    double area = 0;
};

/// The cells whose target can be seen from the cell at `observer`, a map position. It is exact for sight
/// lines tested against the interpolated ground at each row or column that they cross. Voids are hidden, and
/// hide nothing. If the radius holds more than `max_samples` cells, it uses a coarser level.
///
/// Throws an Error if the observer is off the DEM or on a void.
[[nodiscard]] Viewshed viewshed_from(const GroundMetric& metric, MapPoint observer,
                                     const ViewshedSettings& sight, std::size_t max_samples,
                                     const Progress& progress = {});

/// The heading, in degrees, in which the observer at `cell` sees the most ground.
[[nodiscard]] double best_heading(const CellMask& visible, CellPoint cell);

/// A GeoTIFF of bytes on the DEM's grid: 255 visible and 0 hidden.
[[nodiscard]] std::string to_geotiff(const Viewshed& viewshed, const Georeference& place,
                                     const Progress& progress = {});

} // namespace relievo
