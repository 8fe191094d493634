#include "terrain/lod/tile_queue.hpp"

#include <map>

namespace relievo {

void prioritise_previews(std::span<TileRequest> outdated, std::span<const TileRequest> needs) {
    std::set<TileKey> parents;
    for (const TileRequest& need : needs) {
        parents.insert(need.key.ancestor(1));
    }
    std::map<TileKey, int> ranks;
    for (const TileRequest& need : needs) {
        for (int up = 0; up <= kPreviewGenerations && !parents.contains(need.key); ++up) {
            int& rank = ranks[need.key.ancestor(up)];
            rank = std::max(rank, up + 1);
        }
    }
    for (TileRequest& request : outdated) {
        // Within a rank, the order stays.
        request.priority = ranks[request.key] + (request.priority / (1 + request.priority));
    }
}

} // namespace relievo
