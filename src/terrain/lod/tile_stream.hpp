#pragma once

#include "core/clock.hpp"
#include "core/parallel.hpp"
#include "terrain/lod/tile_key.hpp"

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace relievo {

/// Loads tiles on worker threads and keeps the recently used ones. A `Loaded` is made on a worker, and turned
/// into a `Resident`, which may own GL objects, on the owner's thread. All members are for that thread.
template <class Loaded, class Resident = Loaded>
class TileStream {
public:
    /// Loads `root` before it returns. Every view needs the root, so it is never evicted.
    TileStream(const TileKey& root, std::function<Loaded(const TileKey&)> load) : load_(std::move(load)) {
        admit(root, Resident(load_(root)));
    }

    /// Starts again with other tiles, without waiting for those being loaded.
    void restart(const TileKey& root, std::function<Loaded(const TileKey&)> load) {
        Resident first(load(root));
        resident_.clear();
        failed_.clear();
        bytes_ = 0;
        admit(root, std::move(first));
        const std::scoped_lock lock(mutex_);
        load_ = std::move(load);
        ++restarts_;
        queue_.clear();
        taken_.clear();
        finished_.clear();
    }

    ~TileStream() {
        for (std::jthread& worker : workers_) {
            worker.request_stop();
        }
    }
    TileStream(const TileStream&) = delete;
    TileStream& operator=(const TileStream&) = delete;

    [[nodiscard]] const Resident* find(const TileKey& key) const {
        const auto found = resident_.find(key);
        return found == resident_.end() ? nullptr : &found->second.tile;
    }

    /// The tile, or the nearest ancestor to stand in for it.
    [[nodiscard]] const Resident& best_for(TileKey key) const {
        while (find(key) == nullptr) {
            key = key.ancestor(1);
        }
        return *find(key);
    }

    /// Replaces the queue with those of `needs` that are missing, and returns how many are. Then evicts other
    /// tiles, least recently needed first, down to `budget` bytes. Without `load`, it leaves the queue empty.
    int request(std::span<const TileRequest> needs, std::size_t budget, bool load = true) {
        ++round_;
        std::vector<TileRequest> missing;
        for (const TileRequest& need : needs) {
            if (const auto found = resident_.find(need.key); found != resident_.end()) {
                found->second.last_needed = round_;
            } else if (!failed_.contains(need.key)) {
                missing.push_back(need);
            }
        }
        const int count = static_cast<int>(missing.size());
        enqueue(load ? std::move(missing) : std::vector<TileRequest>());
        evict(budget);
        return count;
    }

    /// Takes in finished tiles until `deadline`, but at least one if there is one. With `wait`, it also waits
    /// until then for those still queued. If a Resident cannot be made it throws, and the tile is missing
    /// again.
    void collect(Clock::time_point deadline, bool wait) {
        for (bool first = true; first || Clock::now() < deadline; first = false) {
            std::unique_lock lock(mutex_);
            if (wait) {
                arrived_.wait_until(lock, deadline,
                                    [&] { return !finished_.empty() || (queue_.empty() && taken_.empty()); });
            }
            if (finished_.empty()) {
                break;
            }
            Finished next = std::move(finished_.front());
            finished_.pop_front();
            taken_.erase(next.key);
            lock.unlock();

            if (next.tile) {
                admit(next.key, Resident(std::move(*next.tile)));
                continue;
            }
            // Its parent stands in for good. One report is enough for a damaged file.
            if (failed_.insert(next.key); failed_.size() == 1) {
                failure_ = next.failure;
            }
        }
    }

    /// Throws, once, what the first failed load threw.
    void rethrow_failure() {
        if (const std::exception_ptr failure = std::exchange(failure_, nullptr)) {
            std::rethrow_exception(failure);
        }
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return resident_.size(); }

private:
    struct Entry {
        Resident tile;
        std::uint64_t last_needed;
    };
    struct Finished {
        TileKey key;
        std::optional<Loaded> tile;
        std::exception_ptr failure;
    };

    void admit(const TileKey& key, Resident&& tile) {
        bytes_ += resident_.emplace(key, Entry{std::move(tile), round_}).first->second.tile.bytes();
    }

    void enqueue(std::vector<TileRequest> missing) {
        std::ranges::sort(missing, {}, &TileRequest::priority);
        const std::scoped_lock lock(mutex_);
        std::erase_if(missing, [&](const TileRequest& need) { return taken_.contains(need.key); });
        queue_ = std::move(missing);
        while (std::ssize(workers_) < std::min<std::ptrdiff_t>(worker_count(), std::ssize(queue_))) {
            workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
        }
        queued_.notify_all();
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

    void work(const std::stop_token& stop) {
        lower_thread_priority();
        std::unique_lock lock(mutex_);
        while (queued_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
            Finished result{.key = queue_.back().key};
            queue_.pop_back();
            taken_.insert(result.key);
            const auto load = load_;
            const int restarts = restarts_;
            lock.unlock();
            try {
                result.tile.emplace(load(result.key));
            } catch (const std::exception&) {
                result.failure = std::current_exception();
            }
            lock.lock();
            if (restarts == restarts_) {
                finished_.push_back(std::move(result));
            }
            arrived_.notify_one();
        }
    }

    std::map<TileKey, Entry> resident_;
    std::set<TileKey> failed_;
    std::exception_ptr failure_;
    std::size_t bytes_ = 0;
    std::uint64_t round_ = 0;

    std::mutex mutex_; ///< Guards the five members below.
    std::function<Loaded(const TileKey&)> load_;
    int restarts_ = 0;
    std::vector<TileRequest> queue_; ///< The most urgent last.
    std::set<TileKey> taken_;        ///< Being loaded, or finished and not yet collected.
    std::deque<Finished> finished_;
    std::condition_variable_any queued_;
    std::condition_variable arrived_;
    std::vector<std::jthread> workers_; ///< Last, so that they are joined before the rest goes.
};

} // namespace relievo
