#pragma once

#include "core/clipping.hpp"
#include "mesh/triangulation.hpp"

namespace relievo {

/// The edges that have a triangle on their left only, as indices of their points, sorted by the first.
[[nodiscard]] std::vector<std::pair<unsigned, unsigned>> rim_edges(const Tin& tin);

/// The same as loops: anticlockwise from above round the ground, and clockwise round its holes. No two may
/// touch.
[[nodiscard]] std::vector<std::vector<unsigned>> rims_of(const Tin& tin);

/// The points of such loops.
[[nodiscard]] Rings rings_of(const Tin& tin, const std::vector<std::vector<unsigned>>& rims);

} // namespace relievo
