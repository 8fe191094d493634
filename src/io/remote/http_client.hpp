#pragma once

#include "core/clock.hpp"
#include "core/error.hpp"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace relievo {

/// It is no FileError, so that a file or tile that could not be fetched is never left out as a damaged one
/// is.
class NetworkError : public Error {
public:
    /// "Cannot fetch URL: CAUSE.", without the URL's query.
    NetworkError(std::string_view url, std::string_view cause);
};

/// What tells one version of a resource from another. Either may be empty.
struct Validators {
    std::string etag;
    std::string last_modified;

    [[nodiscard]] const std::string& best() const { return etag.empty() ? last_modified : etag; }
};

struct ByteRange {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

struct HttpReply {
    static constexpr long kPartial = 206;
    static constexpr long kNotModified = 304;

    long status = 0;
    Validators validators;
    std::optional<std::chrono::seconds> lifetime; ///< For how long it may be used without asking again.
    std::uint64_t first = 0;                      ///< Where the body lies in the whole resource.
    std::optional<std::uint64_t> size;            ///< Of the whole resource.
    bool delimited = false;                       ///< Whether a body that was cut short would be noticed.

    [[nodiscard]] bool missing() const { return status == 404 || status == 410 || status == 204; }
};

struct HttpRequest {
    std::string url;
    std::optional<ByteRange> range;
    Validators known; ///< Of a copy in the cache, for which the server may answer kNotModified.
    bool compressible = false;
    /// Gets each piece of a successful reply's body, with its offset in that. A retry may go back to 0. What
    /// it throws ends the request.
    std::function<void(const HttpReply&, std::uint64_t, std::string_view)> receive;
};

/// The program's only way to the network: GET over HTTP and HTTPS. Any thread may use it.
class HttpClient {
public:
    static constexpr int kMaxConnections = 6; ///< To one host, as browsers have it.

    [[nodiscard]] static HttpClient& shared();

    void set_offline(bool offline) { offline_ = offline; }
    [[nodiscard]] bool offline() const { return offline_; }

    /// Returns a reply that is successful, not modified or missing. It follows redirects, tries again after
    /// what may pass, and resumes a body that was cut. Throws a NetworkError for all else, and Cancelled as
    /// soon as the thread's task is told to stop.
    [[nodiscard]] HttpReply get(const HttpRequest& request);

private:
    using Connection = std::shared_ptr<void>; ///< A multi handle, which keeps its socket open.

    struct Host {
        std::vector<Connection> idle;
        int busy = 0;
        Clock::time_point paused_until; ///< By Retry-After.
    };

    class Lease;

    HttpClient() = default;

    std::atomic<bool> offline_ = false;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<std::string, Host> hosts_;
};

/// For text that goes into a query.
[[nodiscard]] std::string percent_encoded(std::string_view text);

} // namespace relievo
