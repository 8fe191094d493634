#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace relievo {

/// One version of a file on a server, read by ranges through the disk cache. Any thread may use it.
class RangeFile {
public:
    /// The unit in which it is fetched and cached.
    static constexpr std::uint64_t kChunkBytes = 1U << 16U;

    /// Bytes to fill, which lie within the file.
    struct Read {
        std::uint64_t offset;
        std::span<char> bytes;
    };

    /// `validator` is the version's Validators::best(), and `head` its first chunk.
    RangeFile(std::string url, std::string validator, std::uint64_t size, std::string head);

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Fetches what the cache lacks, over several connections. Throws a NetworkError if that fails, or if the
    /// server now has another version.
    void read(std::span<const Read> reads) const;

private:
    /// Gets a chunk's number and its bytes.
    using Deliver = std::function<void(std::uint64_t, std::string_view)>;

    [[nodiscard]] std::string key_of(std::uint64_t chunk) const;
    [[nodiscard]] bool deliver_cached(std::uint64_t chunk, const Deliver& deliver) const;
    /// `chunks` are consecutive.
    void fetch(std::span<const std::uint64_t> chunks, const Deliver& deliver) const;

    std::string url_;
    std::string validator_;
    std::uint64_t size_;
    std::string head_;
    mutable std::atomic<bool> outdated_ = false; ///< There is then no use in asking again.
};

} // namespace relievo
