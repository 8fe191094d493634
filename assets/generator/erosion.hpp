#pragma once

#include "field.hpp"

#include <cstdint>

namespace sample {

/// Raises the land and lets rivers cut it down for one time step, by the stream-power law in Braun and
/// Willett's implicit form. Slopes tend to `uplift / area^0.7`, and slide where they exceed `max_slope`.
void incise(Field& height, const Field& uplift, const Field& max_slope, float time_step, std::uint32_t seed);

/// Fills the low valleys with sediment, which turns their V into a U and leaves the ridges sharp.
void fill_valleys(Field& height, int steps);

/// Runs drops of rain down the slopes, free of the grid: they cut gullies and leave fans of debris below.
void weather(Field& height, int drops, std::uint32_t seed);

} // namespace sample
