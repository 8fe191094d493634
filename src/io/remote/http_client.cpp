#include "io/remote/http_client.hpp"

#include "core/address.hpp"
#include "core/tasks/thread_pool.hpp"
#include "io/remote/http_transfer.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <random>

namespace relievo {
namespace {

constexpr int kMaxAttempts = 4;
constexpr Milliseconds kFirstBackOff(250);
constexpr std::chrono::seconds kLongestPause(30);

/// It doubles each time, give or take a quarter, so that requests that failed together do not return
/// together.
Clock::duration back_off(int failures) {
    std::random_device entropy;
    const double jitter = std::uniform_real_distribution(0.75, 1.25)(entropy);
    return duration_cast<Clock::duration>(kFirstBackOff * std::ldexp(jitter, failures - 1));
}

} // namespace

NetworkError::NetworkError(std::string_view url, std::string_view cause)
    : Error(file_error("fetch", url_of(url), cause).what()) {}

/// One of a host's connections, from when one is free and the host is not paused.
class HttpClient::Lease {
public:
    Lease(HttpClient& client, const std::string& url, Clock::time_point not_before) : client_(&client) {
        const std::stop_token stop = ThreadPool::current_stop();
        std::unique_lock lock(client.mutex_);
        host_ = &client.hosts_[host_of(url)];
        while (true) {
            throw_if_stopped(stop);
            const auto now = Clock::now();
            const auto start = std::max(not_before, host_->paused_until);
            if (start > now + kLongestPause) {
                throw NetworkError(url, tr("the server is busy, and asks for a wait of {} seconds",
                                           ceil<std::chrono::seconds>(start - now).count()));
            }
            if (start > now) {
                client.changed_.wait_until(lock, stop, start, [] { return false; });
            } else if (host_->busy < kMaxConnections) {
                break;
            } else {
                client.changed_.wait(lock, stop, [&] { return host_->busy < kMaxConnections; });
            }
        }
        if (host_->idle.empty()) {
            host_->idle.emplace_back(curl_multi_init(), curl_multi_cleanup);
        }
        connection_ = std::move(host_->idle.back());
        host_->idle.pop_back();
        ++host_->busy;
    }

    ~Lease() {
        const std::scoped_lock lock(client_->mutex_);
        host_->idle.push_back(std::move(connection_));
        --host_->busy;
        client_->changed_.notify_all();
    }

    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    [[nodiscard]] CURLM* connection() const { return connection_.get(); }

    void pause_host(std::chrono::seconds wait) {
        const std::scoped_lock lock(client_->mutex_);
        host_->paused_until = std::max(host_->paused_until, Clock::now() + wait);
    }

private:
    HttpClient* client_;
    Host* host_ = nullptr;
    Connection connection_;
};

HttpClient& HttpClient::shared() {
    static HttpClient client;
    return client;
}

HttpReply HttpClient::get(const HttpRequest& request) {
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    if (offline_ || started != CURLE_OK) {
        throw NetworkError(request.url,
                           offline_ ? tr("it is not in the disk cache, and Relievo is working offline")
                                    : curl_easy_strerror(started));
    }
    const ThreadPool::Waiting waiting;
    HttpTransfer transfer(request);
    Clock::time_point not_before;
    for (int failures = 0;;) {
        Lease lease(*this, request.url, not_before);
        const std::optional<HttpTransfer::Failure> failure = transfer.attempt(lease.connection());
        if (!failure) {
            return transfer.reply();
        }
        // A time-out has already taken long, and so counts double.
        failures = failure->advanced ? 1 : failures + (failure->timed_out ? 2 : 1);
        lease.pause_host(failure->retry_after);
        if (!failure->transient || failures >= kMaxAttempts) {
            throw NetworkError(request.url, failure->cause);
        }
        not_before = Clock::now() + back_off(failures);
    }
}

std::string percent_encoded(std::string_view text) {
    const std::unique_ptr<char, decltype(&curl_free)> escaped(
        curl_easy_escape(nullptr, std::string(text).c_str(), 0), curl_free);
    return escaped ? escaped.get() : throw std::bad_alloc();
}

} // namespace relievo
