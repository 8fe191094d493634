#pragma once

#include "core/grid.hpp"
#include "core/tasks/progress.hpp"

namespace relievo {

/// Interpolates the voids that the survey encloses, such as the ground under a roof or a pond. Each is
/// spanned along its row, its column and both diagonals, and the shortest spans count most, so a plane stays
/// a plane. Voids outside the survey's outline stay.
void fill_gaps(Grid<float>& values, const Progress& progress);

/// As fill_gaps, but only voids of a few cells across, such as chance leaves between points.
void fill_pinholes(Grid<float>& values, const Progress& progress);

} // namespace relievo
