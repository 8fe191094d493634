#pragma once

#include "io/remote/http_client.hpp"

#include <filesystem>
#include <set>

namespace relievo {

/// What a server has said of a URL, and when.
struct CachedReply {
    Validators validators;
    std::int64_t checked_ms = 0;  ///< Since 1970.
    std::int64_t lifetime_ms = 0; ///< After which the server is asked again.
    bool missing = false;
    std::string body;
};

/// Replies in the disk cache. Each is one file that appears whole, under a hash of its key, so no URL is
/// stored and programs can share them. Any thread may use it.
class HttpCache {
public:
    enum class Kind : std::uint8_t {
        Part,   ///< A tile or a chunk, which is simply fetched again if it has been evicted.
        Record, ///< Of a file that may be open, and so stays while this program runs.
    };

    [[nodiscard]] static HttpCache& shared();

    [[nodiscard]] static std::optional<CachedReply> find(const std::string& key, Kind kind);
    /// False if the cache cannot be written.
    bool store(const std::string& key, Kind kind, const CachedReply& reply);
    /// For bytes that have gone into the cache by other means. Now and then it evicts, in the background.
    void note_growth(std::uint64_t bytes);

    /// Whether it is within its lifetime, has been checked since the last recheck(), or is all that there is.
    [[nodiscard]] bool is_fresh(const CachedReply& reply) const;
    /// Has the servers asked again, as when the program starts.
    void recheck() { recheck_ms_ = now_ms(); }
    [[nodiscard]] static std::int64_t now_ms();

    /// Keeps two threads from fetching the same thing. It waits until no other Claim holds any of its keys.
    class Claim {
    public:
        explicit Claim(std::vector<std::string> keys);
        ~Claim();
        Claim(const Claim&) = delete;
        Claim& operator=(const Claim&) = delete;

    private:
        std::vector<std::string> keys_;
    };

private:
    HttpCache() = default;

    std::filesystem::file_time_type started_ = std::filesystem::file_time_type::clock::now();
    std::atomic<std::int64_t> recheck_ms_ = now_ms();
    std::mutex mutex_;
    std::condition_variable_any released_;
    std::set<std::string> claimed_;
    std::uint64_t room_ = 0; ///< Bytes that may be added before the next eviction.
};

/// A tile or another small resource, from the cache if that is current. Empty if the server has none. `check`
/// gets a new body first, and keeps it out of the cache by throwing.
[[nodiscard]] std::optional<std::string> fetch_cached(const std::string& url,
                                                      const std::function<void(std::string_view)>& check);

} // namespace relievo
