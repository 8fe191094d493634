#pragma once

#include "core/texel_grid.hpp"
#include "scene/look.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/dem.hpp"

namespace relievo {

// What is drawn over the layers: contours, water and a highlight. shaders/surface_marks.glsl has their
// colours.

inline constexpr int kIndexContourEvery = 5;

/// A contour or a water level is taken this fraction of the DEM's range higher than it is, so that ground at
/// exactly that height, like a sea at 0, lies below it however its tile was rounded.
inline constexpr double kLevelTolerance = 6e-5;

/// Water counts as at least this fraction of the DEM's range deep, so that a puddle keeps the colour of
/// shallows.
inline constexpr double kMinWaterDepth = 0.02;

/// In the DEM's unit. Empty if there are no contours.
[[nodiscard]] std::optional<double> contour_interval(const Dem& dem, const Look& look);

/// Paints the look's contours and water on `colours`, which are those of `texels`. `heights` has one more
/// column and one more row. Water is kept to `wet`, unless that is null.
void paint_marks(Image& colours, const TexelGrid& texels, const Grid<float>& heights, const Dem& dem,
                 const Look& look, const CellMask* wet);

// For a legend.
[[nodiscard]] Rgba water_colour();
/// Of ground that `count` of the `observers` see.
[[nodiscard]] Rgba highlight_colour(int count, int observers);

} // namespace relievo
