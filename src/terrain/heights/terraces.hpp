#pragma once

#include "core/heights.hpp"
#include "io/source.hpp"

#include <memory>
#include <optional>

namespace relievo {

/// The few distinct heights of a terraced DEM.
struct TerraceLevels {
    int count = 0;
    float min_step = 0;
    bool exact = true; ///< False if only parts of a large DEM were looked at.
};

/// Empty if there are more than 256, which in most DEMs shows within a row or two.
[[nodiscard]] std::optional<TerraceLevels> find_levels(const HeightSource& heights);

/// Heights with the steps between their levels smoothed away, computed when they are read. None moves by more
/// than half of `step` or out of `range`, so each would round to what was stored.
[[nodiscard]] std::shared_ptr<const HeightSource>
with_terraces_smoothed(std::shared_ptr<const HeightSource> heights, float step, const HeightRange& range);

} // namespace relievo
