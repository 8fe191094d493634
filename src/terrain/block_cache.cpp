#include "terrain/block_cache.hpp"

namespace relievo {
namespace {

constexpr int kBlockQuads = 64;
constexpr std::size_t kMaxBlocks = 256;
constexpr std::size_t kMaxWanted = 8;
constexpr Seconds kRetryAfter(2);

/// A block in use stays even past kMaxBlocks, or a view with more markers than that would never stop reading.
constexpr Seconds kInUseFor(1);

Grid<float> read_block(const Pyramid& pyramid, std::pair<int, int> first) {
    const glm::ivec2 origin(first.first, first.second);
    return pyramid.read(0, {origin, origin + kBlockQuads + 1}).heights;
}

} // namespace

std::optional<Quad> BlockCache::quad_at(glm::ivec2 corner, bool fetch) {
    const glm::ivec2 origin = corner / kBlockQuads * kBlockQuads;
    const Key key(origin.x, origin.y);
    if (waits_ && !blocks_.contains(key)) {
        keep(key, read_block(*pyramid_, key));
    }
    const auto found = blocks_.find(key);
    if (found == blocks_.end() || found->second.heights.empty()) {
        if (fetch && (found == blocks_.end() || now_ - found->second.last_used > kRetryAfter)) {
            request(key);
        }
        return std::nullopt;
    }
    found->second.last_used = now_;
    return Quad::in(found->second.heights, corner - origin);
}

void BlockCache::collect() {
    now_ = Clock::now();
    try {
        if (auto heights = job_.take()) {
            keep(reading_, std::move(*heights));
        }
    } catch (const Error&) {
        keep(reading_, {}); // The tiles that are drawn there report it.
    }
    start_next();
}

void BlockCache::request(const Key& key) {
    if (!job_.running() || key != reading_) {
        std::erase(wanted_, key);
        wanted_.push_front(key);
        wanted_.resize(std::min(wanted_.size(), kMaxWanted));
        start_next();
    }
}

void BlockCache::start_next() {
    if (!job_.running() && !wanted_.empty()) {
        reading_ = wanted_.front();
        wanted_.pop_front();
        job_.start(
            [pyramid = pyramid_, key = reading_](const Progress&) { return read_block(*pyramid, key); });
    }
}

void BlockCache::keep(const Key& key, Grid<float> heights) {
    now_ = Clock::now();
    if (blocks_.size() >= kMaxBlocks) {
        const auto oldest =
            std::ranges::min_element(blocks_, {}, [](const auto& each) { return each.second.last_used; });
        if (waits_ || now_ - oldest->second.last_used > kInUseFor) {
            blocks_.erase(oldest);
        }
    }
    blocks_[key] = {std::move(heights), now_};
}

} // namespace relievo
