#pragma once

#include "field.hpp"

#include <cstdint>
#include <vector>

namespace sample {

/// Where the rain goes: a forest of trees over the nodes of a heightfield, rooted on its border.
struct Drainage {
    std::vector<int> receiver; ///< The neighbour that each node drains into; an outlet names itself.
    std::vector<int> order;    ///< Every node, each after its receiver.
    Field area;                ///< The area that drains through each node.
};

/// Picks each receiver at random among the lower neighbours, favouring the steep ones. Always taking the
/// steepest would line the valleys up with the grid's eight directions. Hollows drain over their lowest rim.
Drainage route_water(const Field& height, std::uint32_t seed);

} // namespace sample
