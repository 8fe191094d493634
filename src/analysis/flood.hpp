#pragma once

#include "core/strings.hpp"
#include "core/tasks/progress.hpp"
#include "core/translation.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/unit_formatter.hpp"

#include <optional>

namespace relievo {

/// In a GroundMetric's units. Each cell below the water counts whole.
struct Flood {
    double area = 0;
    double volume = 0;
    double deepest = 0;
    CellMask wet;
};

/// The ground below `level`, in the DEM's unit. With `from`, a map position, only what connects to that
/// through sides or corners. Voids are dry. If the DEM has more than `max_samples` cells, it uses a coarser
/// level.
[[nodiscard]] Flood flood(const GroundMetric& metric, double level, std::optional<MapPoint> from,
                          std::size_t max_samples, const Progress& progress = {});

[[nodiscard]] inline ReportRows report_rows(const Flood& flood, const UnitFormatter& formatter) {
    return {{tr_in("measure", "Area"), formatter.area(flood.area)},
            {tr("Volume"), formatter.volume(flood.volume)},
            {tr("Greatest depth"), formatter.elevation(flood.deepest)}};
}

} // namespace relievo
