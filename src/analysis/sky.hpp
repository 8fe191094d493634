// How much of the sky, and of the sun, the ground has. `vertical_scale` is the length of a unit of height, in
// the unit of the horizons' ground. Results are void where the ground is.
#pragma once

#include "terrain/light/horizon.hpp"
#include "terrain/light/real_sun.hpp"

namespace relievo {

/// The percentage of the sky's solid angle that is open. Zaksek et al., "Sky-View Factor as a Relief
/// Visualization Technique".
[[nodiscard]] Grid<float> sky_view(const Horizons& horizons, float vertical_scale);

/// For how many hours of its day the sun's centre is above the horizon.
[[nodiscard]] Grid<float> sun_hours(const Horizons& horizons, const RealSun& sun, float vertical_scale);

} // namespace relievo
