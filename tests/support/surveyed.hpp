#pragma once

#include "support/fixtures.hpp"
#include "support/system.hpp"
#include "terrain/ground_metric.hpp"

namespace relievo::test {

inline constexpr std::size_t kEveryCell = 1'000'000'000;

/// Cells of 10 m on a flat map, whose coordinates are ten times the column and minus ten times the row.
inline Format tens() {
    return {.transform = {{-5, 10, 0, 5, 0, -10}}};
}

/// For heights that have been through a file.
inline GroundMetric metric_over(const Grid<float>& heights, const Format& format = tens(),
                                const Relief& relief = {}) {
    const Folder folder;
    const Terrain terrain = load_terrain({.dem = {{write_raster(folder / "dem.tif", heights, format)}}}, {});
    return {terrain.dem, place(*terrain.dem, relief)};
}

} // namespace relievo::test
