#pragma once

#include "core/clock.hpp"
#include "io/read_failure.hpp"
#include "terrain/lod/tile_key.hpp"
#include "terrain/lod/tile_queue.hpp"

#include <map>

namespace relievo {

/// Loads tiles in the ThreadPool and keeps the recently used ones. A `Loaded` is made in the pool, and turned
/// into a `Resident`, which may own GL objects, on the owner's thread. All members are for that thread, and
/// none waits for a read unless it says so.
///
/// A load that throws leaves its tile failed until retry(). So does a `Loaded` with `failures`, which is
/// drawn meanwhile.
template <class Loaded, class Resident = Loaded>
class TileStream {
public:
    using Queue = TileQueue<Loaded>;

    /// Every view needs `root`, so it is never evicted.
    TileStream(const TileKey& root, Queue::Load load)
        : root_(root), queue_(std::make_shared<Queue>(std::move(load))) {}
    ~TileStream() { queue_->stop(); }
    TileStream(const TileStream&) = delete;
    TileStream& operator=(const TileStream&) = delete;

    /// On this thread, for a root that comes from memory.
    void load_root() { admit(root_, Resident(queue_->load_now(root_)), queue_->revision()); }

    /// Makes every tile outdated. Each stays, to be drawn until `load` has replaced it.
    void revise(Queue::Load load) {
        queue_->revise(std::move(load));
        failed_.clear();
    }

    [[nodiscard]] const Resident* find(const TileKey& key) const {
        const auto found = resident_.find(key);
        return found == resident_.end() ? nullptr : &found->second.tile;
    }

    /// The tile, or an ancestor to stand in for it: the nearest, unless one a little coarser is newer. The
    /// root must be resident.
    [[nodiscard]] const Resident& best_for(TileKey key) const {
        while (!resident_.contains(key)) {
            key = key.ancestor(1);
        }
        const Entry* best = &resident_.at(key);
        for (int up = 1; up <= kPreviewGenerations && best->revision != queue_->revision(); ++up) {
            const auto coarser = resident_.find(key.ancestor(up));
            best = coarser != resident_.end() && coarser->second.revision > best->revision ? &coarser->second
                                                                                           : best;
        }
        return best->tile;
    }

    /// Replaces the queue with those of `needs` that are missing or outdated, and returns how many are. Then
    /// evicts other tiles, least recently needed first, down to `budget` bytes. Without `load`, it leaves the
    /// queue empty.
    int request(std::span<const TileRequest> needs, std::size_t budget, bool load = true) {
        ++round_;
        std::vector<TileRequest> missing;
        bool outdated = false;
        for (const TileRequest& need : needs) {
            const auto found = resident_.find(need.key);
            const auto failed = failed_.find(need.key);
            if (found != resident_.end()) {
                found->second.last_needed = round_;
            }
            const bool current = found != resident_.end() && found->second.revision == queue_->revision();
            if (failed != failed_.end() ? failed->second.retrying : !current) {
                missing.push_back(need);
                outdated |= found != resident_.end();
            }
        }
        if (outdated) {
            prioritise_previews(missing, needs);
        }
        const int count = static_cast<int>(missing.size());
        queue_->assign(load ? std::move(missing) : std::vector<TileRequest>());
        evict(budget);
        return count;
    }

    /// Takes in finished tiles until `deadline`, but at least one if there is one. With `wait`, it also waits
    /// until then for those still queued. If a Resident cannot be made it throws, and the tile is missing
    /// again.
    void collect(Clock::time_point deadline, bool wait) {
        for (bool first = true; first || Clock::now() < deadline; first = false) {
            std::optional<typename Queue::Result> next = queue_->take(wait ? deadline : Clock::time_point());
            if (!next) {
                break;
            }
            failed_.erase(next->key);
            if (!next->failures.empty() && next->revision == queue_->revision()) {
                failed_[next->key] = {std::move(next->failures)};
            }
            if (next->tile) {
                admit(next->key, Resident(std::move(*next->tile)), next->revision);
            }
        }
    }

    /// Adds the failures among `needs`, those being retried included.
    void add_failures(std::span<const TileRequest> needs, ReadFailures& failures) const {
        for (const TileRequest& need : failed_.empty() ? needs.first(0) : needs) {
            if (const auto failed = failed_.find(need.key); failed != failed_.end()) {
                std::ranges::for_each(failed->second.failures,
                                      [&](const ReadFailure& each) { add_failure(failures, each); });
            }
        }
    }

    /// Makes the failed tiles count as missing, for one more attempt each.
    void retry() {
        for (auto& [key, failed] : failed_) {
            failed.retrying = true;
        }
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return resident_.size(); }

private:
    struct Entry {
        Resident tile;
        int revision;
        std::uint64_t last_needed;
    };

    struct Failed {
        ReadFailures failures;
        bool retrying = false;
    };

    void admit(const TileKey& key, Resident&& tile, int revision) {
        if (const auto old = resident_.extract(key)) {
            bytes_ -= old.mapped().tile.bytes();
        }
        bytes_ += resident_.emplace(key, Entry{std::move(tile), revision, round_}).first->second.tile.bytes();
    }

    void evict(std::size_t budget) {
        if (bytes_ <= budget) {
            return;
        }
        std::vector<std::pair<std::uint64_t, TileKey>> unneeded;
        for (const auto& [key, entry] : resident_) {
            if (entry.last_needed < round_) {
                unneeded.emplace_back(entry.last_needed, key);
            }
        }
        std::ranges::sort(unneeded);
        for (auto oldest = unneeded.begin(); oldest != unneeded.end() && bytes_ > budget; ++oldest) {
            bytes_ -= resident_.extract(oldest->second).mapped().tile.bytes();
        }
    }

    TileKey root_;
    std::shared_ptr<Queue> queue_;
    std::map<TileKey, Entry> resident_;
    std::map<TileKey, Failed> failed_;
    std::size_t bytes_ = 0;
    std::uint64_t round_ = 0;
};

} // namespace relievo
