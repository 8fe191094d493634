#pragma once

#include "core/clock.hpp"
#include "core/tasks/thread_pool.hpp"
#include "io/read_failure.hpp"
#include "terrain/lod/tile_key.hpp"

#include <set>

namespace relievo {

/// After a change of style, tiles up to this many levels coarser than a view needs show the new one first.
inline constexpr int kPreviewGenerations = 2;

/// Orders `outdated` so that the few tiles kPreviewGenerations above the finest of `needs` come first, then
/// their children, and so on. Tiles coarser still are not drawn, and come last.
void prioritise_previews(std::span<TileRequest> outdated, std::span<const TileRequest> needs);

/// The part of a TileStream that the pool's threads share: tiles waiting, most urgent first, and those
/// finished. The tasks keep it alive, so its owner can leave at any time.
template <class Loaded>
class TileQueue : public std::enable_shared_from_this<TileQueue<Loaded>> {
public:
    using Load = std::function<Loaded(const TileKey&, const std::stop_token&)>;

    struct Result {
        TileKey key;
        int revision = 0;
        std::optional<Loaded> tile;
        ReadFailures failures;
    };

    explicit TileQueue(Load load) : load_(std::move(load)) {}

    // Only the owner's thread writes `load_` and `revision_`, so it reads them with no lock.
    [[nodiscard]] Loaded load_now(const TileKey& key) const { return load_(key, {}); }
    [[nodiscard]] int revision() const { return revision_; }

    /// Loads in progress are left to finish, or nothing would ever arrive while a slider is dragged.
    void revise(Load load) {
        const std::scoped_lock lock(mutex_);
        std::swap(load_, load);
        ++revision_;
    }

    void stop() { stop_.request_stop(); }

    /// Replaces the tiles that wait.
    void assign(std::vector<TileRequest> requests) {
        std::ranges::sort(requests, {}, &TileRequest::priority);
        const std::scoped_lock lock(mutex_);
        std::erase_if(requests, [&](const TileRequest& request) { return taken_.contains(request.key); });
        waiting_ = std::move(requests);
        for (; tasks_ < std::min<std::ptrdiff_t>(ThreadPool::shared().cores(), std::ssize(waiting_));
             ++tasks_) {
            submit();
        }
    }

    /// The next finished tile. While any is on its way, it waits until `deadline` for one.
    [[nodiscard]] std::optional<Result> take(Clock::time_point deadline) {
        std::unique_lock lock(mutex_);
        const auto ready = [&] { return !finished_.empty() || (waiting_.empty() && taken_.empty()); };
        if (Clock::now() < deadline) {
            arrived_.wait_until(lock, deadline, ready);
        }
        if (finished_.empty()) {
            return std::nullopt;
        }
        Result next = std::move(finished_.front());
        finished_.pop_front();
        taken_.erase(next.key);
        return next;
    }

private:
    /// A task loads one tile and submits the next, so that the streams take turns.
    void submit() {
        ThreadPool::shared().submit(Priority::Tile, stop_.get_token(),
                                    [queue = this->shared_from_this()] { queue->load_next(); });
    }

    void load_next() {
        std::unique_lock lock(mutex_);
        if (waiting_.empty() || stop_.stop_requested()) {
            --tasks_;
            return;
        }
        Result result{.key = waiting_.back().key, .revision = revision_};
        waiting_.pop_back();
        taken_.insert(result.key);
        const Load load = load_;
        lock.unlock();

        try {
            result.tile.emplace(load(result.key, stop_.get_token()));
            if constexpr (requires { result.tile->failures; }) {
                result.failures = result.tile->failures;
            }
        } catch (const std::exception& error) {
            result.failures = {{.message = describe(error)}};
        }

        lock.lock();
        finished_.push_back(std::move(result));
        arrived_.notify_one();
        submit();
    }

    std::stop_source stop_;
    std::mutex mutex_; ///< Guards all below.
    Load load_;
    int revision_ = 0;
    int tasks_ = 0;
    std::vector<TileRequest> waiting_; ///< The most urgent last.
    std::set<TileKey> taken_;          ///< Being loaded, or finished and not yet taken.
    std::deque<Result> finished_;
    std::condition_variable arrived_;
};

} // namespace relievo
