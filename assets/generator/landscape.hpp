#pragma once

#include "field.hpp"

namespace sample {

/// The side of the square that the viewer shows.
constexpr float kTerrainWidth = 100;

/// An alpine massif around a valley that opens southwards into a lake. Heights are relative to the lake's
/// surface. The field is wider than the terrain, so that the simulation's borders stay out of sight.
Field build_landscape();

} // namespace sample
