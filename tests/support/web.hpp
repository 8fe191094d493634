// Servers on the loopback interface: nginx for how a real one behaves, and one of our own for how they fail.
#pragma once

#include "support/system.hpp"

#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

namespace relievo::test {

struct WebRequest {
    std::string target;                         ///< With any query.
    std::map<std::string, std::string> headers; ///< By their names in lower case.

    [[nodiscard]] std::string header(const std::string& name) const {
        return headers.contains(name) ? headers.at(name) : "";
    }
};

struct WebReply {
    int status = 200;
    std::string body;
    std::map<std::string, std::string> headers;
    std::optional<std::size_t> cut_at; ///< It hangs up after this much of the body.
    bool silent = false;               ///< It sends nothing, until the client hangs up.
};

/// What a sound server gives for a file: it honours Range, If-Range and If-None-Match.
WebReply file_reply(const WebRequest& request, const std::string& bytes, const std::string& etag = "\"1\"");

/// Answers each request with `handler`, which several threads may call at once.
class WebServer {
public:
    using Handler = std::function<WebReply(const WebRequest&)>;

    explicit WebServer(Handler handler);
    ~WebServer();
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;

    [[nodiscard]] std::string host() const { return "127.0.0.1:" + std::to_string(port_); }
    [[nodiscard]] std::string operator/(const std::string& path) const {
        return "http://" + host() + "/" + path;
    }

    [[nodiscard]] std::vector<WebRequest> requests() const;
    /// Of bodies.
    [[nodiscard]] std::size_t bytes_sent() const { return bytes_sent_; }
    /// The most requests that it has had in hand at once.
    [[nodiscard]] int most_at_once() const { return most_at_once_; }
    /// How many clients are waiting on a silent reply.
    [[nodiscard]] int kept_waiting() const { return kept_waiting_; }

private:
    void converse(int client, const std::stop_token& stop);
    WebReply answer(const std::string& head);

    Handler handler_;
    int socket_;
    int port_;
    mutable std::mutex mutex_;
    std::vector<WebRequest> requests_;
    int in_hand_ = 0;
    std::atomic<int> most_at_once_ = 0;
    std::atomic<int> kept_waiting_ = 0;
    std::atomic<std::size_t> bytes_sent_ = 0;
    std::jthread listener_;
};

/// Serves the files of a folder.
class Nginx {
public:
    /// With `tls`, it has a certificate for 127.0.0.1 that it has signed itself. `directives` go into its
    /// server block.
    explicit Nginx(const Folder& root, bool tls = false, const std::string& directives = "");

    [[nodiscard]] std::string operator/(const std::string& path) const { return origin_ + "/" + path; }
    [[nodiscard]] std::string certificate() const { return own_ / "certificate.pem"; }

    /// Of the bodies of successful replies, since it was last asked.
    std::size_t take_bytes_sent();

private:
    Folder own_;
    std::string origin_;
    std::size_t counted_ = 0;
    std::optional<Process> process_;
};

/// One on which nothing listens.
int free_port();

} // namespace relievo::test
