#include "io/remote/http_transfer.hpp"

#include "core/strings.hpp"
#include "core/tasks/thread_pool.hpp"
#include "core/translation.hpp"
#include "platform/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace relievo {
namespace {

constexpr long kMaxRedirects = 10;
constexpr long kWhole = 200;

/// For a connection to be made, and for each silence after that.
long timeout_seconds() {
    constexpr long kUsual = 20;
    return std::max(1L, number_in<long>(environment_path("RELIEVO_TIMEOUT").string()).value_or(kUsual));
}

bool has_proxy() {
    return std::ranges::any_of(
        std::array{"http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"},
        [](const char* variable) { return !environment_path(variable).empty(); });
}

HttpTransfer::Failure failure_of_status(long status) {
    const auto says = [&](std::string_view words, bool transient = false) {
        return HttpTransfer::Failure{fmt::format("{} (HTTP {})", words, status), transient};
    };
    switch (status) {
    case 401:
    case 403:
        return says(tr("the server refuses access. If the link is signed, it may have expired"));
    case 407:
        return says(tr("the proxy wants a name and password"));
    case 416:
        return says(tr("the file is empty, or has become shorter"));
    case 429:
        return says(tr("the server says that there are too many requests"), true);
    case 408:
    case 500:
    case 502:
    case 503:
    case 504:
        return says(tr("the server has failed or is busy"), true);
    default:
        return says(tr("the server does not give the file"));
    }
}

HttpTransfer::Failure failure_of_transport(CURLcode code, std::string_view detail) {
    const auto says = [&](std::string_view words, bool transient = false) {
        return HttpTransfer::Failure{fmt::format("{} ({})", words, detail), transient};
    };
    const std::string_view whom = has_proxy() ? tr("the server or the proxy") : tr("the server");
    switch (code) {
    case CURLE_UNSUPPORTED_PROTOCOL:
        return says(tr("it redirects to an address that is not allowed, or does not speak HTTP"));
    case CURLE_URL_MALFORMAT:
        return says(tr("the address, or one that it redirects to, is not a valid URL"));
    case CURLE_TOO_MANY_REDIRECTS:
        return {tr("it redirects more than {} times", kMaxRedirects)};
    case CURLE_COULDNT_RESOLVE_HOST:
        return says(tr("the host is not known, or there is no network"));
    case CURLE_COULDNT_RESOLVE_PROXY:
        return says(tr("the proxy is not known"));
    case CURLE_COULDNT_CONNECT:
        return says(tr("{} takes no connection", whom), true);
    case CURLE_OPERATION_TIMEDOUT:
        return {.cause = tr("it timed out, as {} was silent for {} s", whom, timeout_seconds()),
                .transient = true,
                .timed_out = true};
    case CURLE_PEER_FAILED_VERIFICATION:
        return says(tr("the server's certificate cannot be trusted"));
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return says(tr("the reply was cut short"), true);
    default:
        return {std::string(detail)};
    }
}

/// RFC 9111, section 4.2.1.
std::optional<std::chrono::seconds> lifetime_of(const std::string& cache_control, const std::string& age,
                                                const std::string& expires) {
    std::optional<std::int64_t> seconds;
    if (!expires.empty()) {
        seconds = curl_getdate(expires.c_str(), nullptr) - std::time(nullptr);
    }
    for (const std::string_view rule : split(cache_control, ",")) {
        if (rule == "no-cache" || rule == "no-store") {
            return std::chrono::seconds(0);
        }
        if (constexpr std::string_view kMaxAge = "max-age="; rule.starts_with(kMaxAge)) {
            seconds = std::int64_t{number_in<int>(rule.substr(kMaxAge.size())).value_or(0)} -
                      number_in<int>(age).value_or(0);
        }
    }
    return seconds ? std::optional(std::chrono::seconds(*seconds)) : std::nullopt;
}

/// A login, error or consent page that claims success.
bool is_web_page(std::string_view start, std::string_view content_type) {
    const std::string text =
        lower_case(std::string(trimmed(start.substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0, 512))));
    const auto starts = [&](std::initializer_list<std::string_view> tags) {
        return std::ranges::any_of(tags, [&](std::string_view tag) { return text.starts_with(tag); });
    };
    return starts({"<!doctype html", "<html"}) ||
           (content_type.starts_with("text/html") && starts({"<"}) && !starts({"<?xml", "<kml", "<gpx"}));
}

} // namespace

std::optional<HttpTransfer::Failure> HttpTransfer::attempt(CURLM* connection) {
    const std::string scheme = lower_case(request_->url.substr(0, request_->url.find(':')));
    if (scheme != "http" && scheme != "https") {
        return Failure{tr("only HTTP and HTTPS addresses can be opened")};
    }
    resuming_ = !resume_token().empty();
    const std::uint64_t resumed_at = resuming_ ? received_ : 0;
    status_ = 0;
    configure();
    // What was asked for in private is not to be fetched in the open.
    curl_easy_setopt(easy_.get(), CURLOPT_REDIR_PROTOCOLS_STR, scheme == "https" ? "https" : "http,https");
    const CURLcode code = perform(connection);
    if (thrown_) {
        std::rethrow_exception(thrown_);
    }
    if (code != CURLE_OK) {
        Failure failure =
            failure_of_transport(code, detail_.front() != 0 ? detail_.data() : curl_easy_strerror(code));
        failure.advanced = resuming_ && received_ > resumed_at;
        return failure;
    }
    read_head();
    if (status_ == kWhole || status_ == HttpReply::kPartial || reply_.missing() ||
        (status_ == HttpReply::kNotModified && !request_->known.best().empty())) {
        return std::nullopt;
    }
    Failure failure = failure_of_status(status_);
    curl_off_t wait = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_RETRY_AFTER, &wait);
    failure.retry_after =
        std::chrono::seconds(failure.transient ? std::clamp<curl_off_t>(wait, 0, 86'400) : 0);
    return failure;
}

std::string HttpTransfer::resume_token() const {
    const Validators& version = reply_.validators;
    if (reply_.status != kWhole || received_ == 0 || request_->compressible) {
        return "";
    }
    return version.etag.starts_with("W/") ? "" : version.best();
}

void HttpTransfer::configure() {
    easy_.reset(curl_easy_init());
    headers_.reset();
    detail_ = {};
    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(easy_.get(), option, value); };
    const auto add_header = [&](std::string_view name, const std::string& value) {
        if (!value.empty()) {
            headers_.reset(curl_slist_append(headers_.release(), fmt::format("{}: {}", name, value).c_str()));
        }
    };
    if (resuming_) {
        set(CURLOPT_RANGE, fmt::format("{}-", received_).c_str());
        add_header("If-Range", resume_token());
    } else {
        if (const auto& range = request_->range) {
            set(CURLOPT_RANGE, fmt::format("{}-{}", range->first, range->first + range->count - 1).c_str());
        }
        const Validators& known = request_->known;
        add_header(known.etag.empty() ? "If-Modified-Since" : "If-None-Match", known.best());
    }
    set(CURLOPT_URL, request_->url.c_str());
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_USERAGENT, "Relievo/" RELIEVO_VERSION);
    set(CURLOPT_ACCEPT_ENCODING, request_->compressible ? "" : nullptr);
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, kMaxRedirects);
    set(CURLOPT_CONNECTTIMEOUT, timeout_seconds());
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, timeout_seconds());
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L); // Or cancelling would wait for a name to be looked up.
    set(CURLOPT_ERRORBUFFER, detail_.data());
    set(CURLOPT_WRITEFUNCTION, on_body);
    set(CURLOPT_WRITEDATA, this);
    for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) { // As the curl program has them.
        if (const std::filesystem::path bundle = environment_path(variable); !bundle.empty()) {
            set(CURLOPT_CAINFO, bundle.string().c_str());
        }
    }
}

CURLcode HttpTransfer::perform(CURLM* connection) {
    const std::stop_token stop = ThreadPool::current_stop();
    const std::stop_callback wake(stop, [=] { curl_multi_wakeup(connection); });
    constexpr int kPollMs = 250;
    curl_multi_add_handle(connection, easy_.get());
    for (int running = 1;
         curl_multi_perform(connection, &running) == CURLM_OK && running > 0 && !stop.stop_requested();) {
        curl_multi_poll(connection, nullptr, 0, kPollMs, nullptr);
    }
    int more = 0;
    const CURLMsg* done = curl_multi_info_read(connection, &more);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-union-access): libcurl's interface.
    const CURLcode code = done != nullptr ? done->data.result : CURLE_OUT_OF_MEMORY;
    curl_multi_remove_handle(connection, easy_.get());
    throw_if_stopped(stop);
    return code;
}

std::size_t HttpTransfer::on_body(char* bytes, std::size_t /*size*/, std::size_t count, void* user) {
    auto& self = *static_cast<HttpTransfer*>(user);
    try {
        self.take({bytes, count});
        return count;
    } catch (...) {
        self.thrown_ = std::current_exception();
        return CURL_WRITEFUNC_ERROR;
    }
}

void HttpTransfer::take(std::string_view bytes) {
    read_head();
    if (status_ != kWhole && status_ != HttpReply::kPartial) {
        return;
    }
    if (received_ == 0 && reply_.first == 0 && is_web_page(bytes, header("Content-Type"))) {
        throw NetworkError(request_->url,
                           tr("the server sent an HTML page, such as a login or error page, in its place"));
    }
    request_->receive(reply_, received_, bytes);
    received_ += bytes.size();
}

std::string HttpTransfer::header(const char* name) const {
    curl_header* found = nullptr;
    return curl_easy_header(easy_.get(), name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

void HttpTransfer::read_head() {
    if (status_ != 0) {
        return;
    }
    curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status_);
    long version = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_HTTP_VERSION, &version);
    HttpReply head{.status = status_,
                   .validators = {header("ETag"), header("Last-Modified")},
                   .lifetime =
                       lifetime_of(lower_case(header("Cache-Control")), header("Age"), header("Expires")),
                   .size = number_in<std::uint64_t>(header("Content-Length"))};
    head.delimited = head.size || !header("Transfer-Encoding").empty() || version >= CURL_HTTP_VERSION_2_0;
    if (status_ == HttpReply::kPartial) {
        const std::string range = header("Content-Range"); // "bytes FIRST-LAST/SIZE"
        const auto fields = split(range, " -/");
        head.first = resuming_ ? received_ : request_->range.value_or(ByteRange()).first;
        if (fields.size() != 4 || number_in<std::uint64_t>(fields[1]) != head.first ||
            (resuming_ && head.validators.best() != reply_.validators.best())) {
            throw NetworkError(request_->url,
                               tr("the server sent another part of the file than was asked for"));
        }
        head.size = number_in<std::uint64_t>(fields[3]);
    }
    if (!resuming_ || status_ == kWhole || head.missing()) {
        reply_ = std::move(head);
        received_ = 0;
    }
}

} // namespace relievo
