#pragma once

#include "core/strings.hpp"
#include "core/tasks/progress.hpp"
#include "scene/tools/tool_inputs.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/unit_formatter.hpp"

#include <string>

namespace relievo {

inline constexpr std::size_t kMaxObservers = 255;

struct Viewshed {
    CellMask visible;          ///< Each mark is the share of the observers that see it, of CellMask::kYes.
    double area = 0;           ///< That any of them sees.
    std::vector<double> areas; ///< That each sees.
    double common_area = 0;    ///< That all see.

    [[nodiscard]] int observers() const { return static_cast<int>(areas.size()); }
    /// How many of them a mark stands for.
    [[nodiscard]] int count_of(std::uint8_t mark) const {
        return ((mark * observers()) + 127) / CellMask::kYes;
    }
};

/// The cells whose target can be seen from the cells at `observers`, of which there is at least one. It is
/// exact for sight lines tested against the interpolated ground at each row or column that they cross. Voids
/// are hidden, and hide nothing. If the radius holds more than `max_samples` cells, it uses a coarser level.
///
/// Throws an Error if an observer is off the DEM or on a void, or there are more than kMaxObservers.
[[nodiscard]] Viewshed viewshed_from(const GroundMetric& metric, const MapPoints& observers,
                                     const ViewshedSettings& sight, std::size_t max_samples,
                                     const Progress& progress = {});

[[nodiscard]] ReportRows report_rows(const Viewshed& viewshed, const UnitFormatter& formatter);

/// The heading, in degrees, in which the observer at `cell` sees the most ground.
[[nodiscard]] double best_heading(const CellMask& visible, CellPoint cell);

} // namespace relievo
