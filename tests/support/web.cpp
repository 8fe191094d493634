#include "support/web.hpp"

#include "core/strings.hpp"
#include "support/sockets.hpp"

#include <fmt/format.h>

#include <array>
#include <span>
#include <sstream>
#include <utility>

namespace relievo::test {
namespace {

/// False once a stop is requested.
bool wait_for_input(int from, const std::stop_token& stop) {
    while (!stop.stop_requested() && !is_ready(from, POLLIN, 20)) {
    }
    return !stop.stop_requested();
}

/// In pieces, since under Wine a send that blocks may never learn that the client has gone.
bool send_all(int client, std::string_view bytes, const std::stop_token& stop) {
    constexpr std::size_t kPiece = 8192;
    while (!bytes.empty() && !stop.stop_requested()) {
        const ssize_t sent = is_ready(client, POLLOUT, 20)
                                 ? send(client, bytes.data(), std::min(bytes.size(), kPiece), MSG_NOSIGNAL)
                                 : 0;
        if (sent < 0) {
            return false;
        }
        bytes.remove_prefix(sent);
    }
    return bytes.empty();
}

/// Empty once the client has hung up.
std::string read_head(int client, const std::stop_token& stop) {
    std::string head;
    for (std::array<char, 4096> bytes{}; !head.ends_with("\r\n\r\n");) {
        const ssize_t count = wait_for_input(client, stop) ? recv(client, bytes.data(), bytes.size(), 0) : 0;
        if (count <= 0) {
            return "";
        }
        head.append(bytes.data(), count);
    }
    return head;
}

} // namespace

int free_port() {
    const int probe = new_socket();
    const int port = bind_to_any_port(probe);
    close_socket(probe);
    return port;
}

WebReply file_reply(const WebRequest& request, const std::string& bytes, const std::string& etag) {
    WebReply reply;
    if (!etag.empty()) {
        reply.headers["ETag"] = etag;
    }
    const std::string range = request.header("range");
    if (!etag.empty() && request.header("if-none-match") == etag) {
        reply.status = 304;
    } else if (range.empty() ||
               (request.headers.contains("if-range") && request.header("if-range") != etag)) {
        reply.body = bytes;
    } else {
        const auto ends = split(range, "=-");
        const std::size_t first = number_in<std::size_t>(ends.at(1)).value();
        const std::size_t last =
            std::min(number_in<std::size_t>(ends.at(2)).value_or(bytes.size()), bytes.size() - 1);
        reply.status = 206;
        reply.body = bytes.substr(first, last - first + 1);
        reply.headers["Content-Range"] = fmt::format("bytes {}-{}/{}", first, last, bytes.size());
    }
    return reply;
}

WebServer::WebServer(Handler handler)
    : handler_(std::move(handler)), socket_(new_socket()), port_(bind_to_any_port(socket_)) {
    listen(socket_, 64);
    listener_ = std::jthread([this](const std::stop_token& stop) {
        std::list<std::jthread> conversations;
        while (wait_for_input(socket_, stop)) {
            conversations.emplace_back([this, stop, client = accept_client(socket_)] {
                converse(client, stop);
                close_socket(client);
            });
        }
    });
}

WebServer::~WebServer() {
    listener_ = {};
    close_socket(socket_);
}

std::vector<WebRequest> WebServer::requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
}

WebReply WebServer::answer(const std::string& head) {
    const auto lines = split(head, "\n");
    WebRequest request{std::string(split(lines.front(), " ").at(1))};
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::size_t colon = line.find(':');
        request.headers[lower_case(std::string(line.substr(0, colon)))] = trimmed(line.substr(colon + 1));
    }
    std::unique_lock lock(mutex_);
    requests_.push_back(request);
    most_at_once_ = std::max<int>(most_at_once_, ++in_hand_);
    lock.unlock();
    WebReply reply = handler_(request);
    lock.lock();
    --in_hand_;
    return reply;
}

void WebServer::converse(int client, const std::stop_token& stop) {
    for (std::string head = read_head(client, stop); !head.empty(); head = read_head(client, stop)) {
        const WebReply reply = answer(head);
        if (reply.silent) {
            ++kept_waiting_;
            wait_for_input(client, stop);
            --kept_waiting_;
            return;
        }
        std::string text =
            fmt::format("HTTP/1.1 {} Status\r\nContent-Length: {}\r\n", reply.status, reply.body.size());
        for (const auto& [name, value] : reply.headers) {
            text += fmt::format("{}: {}\r\n", name, value);
        }
        const std::string_view body =
            std::string_view(reply.body).substr(0, reply.cut_at.value_or(std::string::npos));
        bytes_sent_ += body.size();
        text.append("\r\n").append(body);
        if (!send_all(client, text, stop) || reply.cut_at) {
            return;
        }
    }
}

Nginx::Nginx(const Folder& root, bool tls, const std::string& directives) {
    const int port = free_port();
    origin_ = fmt::format("{}://127.0.0.1:{}", tls ? "https" : "http", port);
    if (tls) {
        run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes",
             "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", own_ / "key.pem",
             "-out", certificate()});
    }
    const std::string settings = fmt::format(
        R"(daemon off; master_process off; pid pid; events {{}}
        http {{
            log_format sent '$status $body_bytes_sent'; access_log sent.log sent;
            client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
            server {{ listen 127.0.0.1:{} {}; root {}; {} }}
        }})",
        port, tls ? "ssl http2; ssl_certificate certificate.pem; ssl_certificate_key key.pem" : "", root / "",
        directives);
    process_.emplace(Words{"/usr/sbin/nginx", "-p", own_ / "", "-e", "stderr", "-c",
                           write_file(own_ / "nginx.conf", for_linux(settings))});
    if (!eventually(
            [&] { return std::filesystem::exists(own_ / "pid"); })) { // It is written once it listens.
        throw std::runtime_error("nginx did not start: " + process_->err());
    }
}

std::size_t Nginx::take_bytes_sent() {
    std::istringstream log(read_file(own_ / "sent.log"));
    std::size_t total = 0;
    std::size_t bytes = 0;
    for (int status = 0; log >> status >> bytes;) {
        total += status < 300 ? bytes : 0;
    }
    return total - std::exchange(counted_, total);
}

} // namespace relievo::test
