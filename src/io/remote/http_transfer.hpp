#pragma once

#include "io/remote/http_client.hpp"

#include <curl/curl.h>

#include <array>

namespace relievo {

/// One request through libcurl, over however many attempts it takes.
class HttpTransfer {
public:
    struct Failure {
        std::string cause;
        bool transient = false; ///< Whether another attempt may succeed.
        bool timed_out = false;
        bool advanced = false; ///< Whether the next attempt can resume from further on than this one did.
        std::chrono::seconds retry_after{0};
    };

    /// `request` outlives this.
    explicit HttpTransfer(const HttpRequest& request) : request_(&request) {}

    /// Empty on success. Throws what the request's receiver does, or Cancelled.
    [[nodiscard]] std::optional<Failure> attempt(CURLM* connection);

    [[nodiscard]] const HttpReply& reply() const { return reply_; }

private:
    void configure();
    [[nodiscard]] CURLcode perform(CURLM* connection);
    static std::size_t on_body(char* bytes, std::size_t size, std::size_t count, void* user);
    void take(std::string_view bytes);
    void read_head();
    [[nodiscard]] std::string header(const char* name) const;
    /// The validator that proves the rest of the body to be of the same version. Empty if there is none.
    [[nodiscard]] std::string resume_token() const;

    const HttpRequest* request_;
    HttpReply reply_;
    std::uint64_t received_ = 0; ///< Of the body of `reply_`.

    // Of the current attempt.
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
    std::array<char, CURL_ERROR_SIZE> detail_{};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{nullptr, curl_easy_cleanup};
    long status_ = 0; ///< 0 until the head has been read.
    bool resuming_ = false;
    std::exception_ptr thrown_;
};

} // namespace relievo
