#pragma once

#include "core/geometry.hpp"
#include "core/grid.hpp"

namespace relievo {

/// Fills the gaps in the data, and keeps the voids that are the end of the ground, such as a sea or the land
/// beyond a survey: those that connect to a twentieth of the DEM's edge, or to the edge and a fiftieth of its
/// area.
///
/// `overview` is the whole DEM at any resolution, and `uv_bounds` the part of it that `heights` covers. Both
/// what is filled and its shape come from the whole, so that neighbouring crops meet.
void fill_gaps_in(Grid<float>& heights, const Grid<float>& overview, const Bounds& uv_bounds);

} // namespace relievo
