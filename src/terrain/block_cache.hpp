#pragma once

#include "core/clock.hpp"
#include "core/grid.hpp"
#include "core/tasks/job.hpp"
#include "terrain/heights/pyramid.hpp"

#include <map>

namespace relievo {

/// The cells of a DEM that is not in memory, in small blocks that are read when they are asked for. It serves
/// one thread.
class BlockCache {
public:
    /// With `wake`, reads go to the pool, and it is called when one has arrived. Otherwise they are made on
    /// this thread.
    BlockCache(std::shared_ptr<const Pyramid> pyramid, const WakeCallback& wake)
        : pyramid_(std::move(pyramid)), waits_(!wake), job_(Priority::Interactive, wake) {}

    /// The quad south-east of `corner`. A cache that waits always has it, or throws. Another has it only once
    /// its block has arrived, and asks for that if `fetch` is set.
    [[nodiscard]] std::optional<Quad> quad_at(glm::ivec2 corner, bool fetch);

    /// Takes in a block that has arrived, and starts on the next.
    void collect();

private:
    using Key = std::pair<int, int>; ///< A block's first cell.

    struct Block {
        Grid<float> heights;         ///< Empty if the read failed.
        Clock::time_point last_used; ///< Or when it failed.
    };

    void request(const Key& key);
    void start_next();
    void keep(const Key& key, Grid<float> heights);

    std::shared_ptr<const Pyramid> pyramid_;
    bool waits_;
    std::map<Key, Block> blocks_;
    Clock::time_point now_;  ///< As of the last read or collect(), which is exact enough to age blocks by.
    std::deque<Key> wanted_; ///< The latest request first.
    Key reading_;
    Job<Grid<float>> job_;
};

} // namespace relievo
