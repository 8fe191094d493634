#include "io/remote/http_cache.hpp"

#include "core/strings.hpp"
#include "core/tasks/thread_pool.hpp"
#include "core/translation.hpp"
#include "platform/disk_cache.hpp"
#include "platform/temp_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace relievo {
namespace {

constexpr std::string_view kPartKind = ".http";
constexpr std::size_t kMaxSmallBytes = 32U << 20U;

std::filesystem::path entry_for(const std::string& key, HttpCache::Kind kind) {
    return cache_entry(key, kind == HttpCache::Kind::Part ? kPartKind : ".remote");
}

/// With neither a lifetime nor a validator, as is usual for a missing tile, a day is assumed.
std::int64_t lifetime_ms_of(const HttpReply& reply, const CachedReply& kept) {
    using namespace std::chrono;
    const seconds assumed = kept.validators.best().empty() ? days(1) : seconds(0);
    return milliseconds(reply.lifetime.value_or(assumed)).count();
}

} // namespace

HttpCache& HttpCache::shared() {
    static HttpCache cache;
    return cache;
}

std::int64_t HttpCache::now_ms() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

std::optional<CachedReply> HttpCache::find(const std::string& key, Kind kind) {
    const std::filesystem::path entry = entry_for(key, kind);
    std::ifstream file(entry, std::ios::binary);
    CachedReply reply;
    std::size_t size = 0;
    std::size_t hash = 0;
    std::getline(file, reply.validators.etag);
    std::getline(file, reply.validators.last_modified);
    if (!(file >> reply.checked_ms >> reply.lifetime_ms >> reply.missing >> size >> hash) ||
        size > kMaxSmallBytes) {
        return std::nullopt;
    }
    // An entry is not flushed to the disk, so a power cut may have damaged it.
    reply.body.resize(size);
    if (!file.ignore().read(reply.body.data(), std::ssize(reply.body)) ||
        std::hash<std::string>()(reply.body) != hash) {
        return std::nullopt;
    }
    mark_used(entry);
    return reply;
}

bool HttpCache::store(const std::string& key, Kind kind, const CachedReply& reply) {
    const std::filesystem::path entry = entry_for(key, kind);
    std::error_code failure;
    create_directories(entry.parent_path(), failure);
    const TempFile draft(entry.parent_path());
    std::ofstream file(draft.path(), std::ios::binary);
    file << fmt::format("{}\n{}\n{} {} {:d} {} {}\n", reply.validators.etag, reply.validators.last_modified,
                        reply.checked_ms, reply.lifetime_ms, reply.missing, reply.body.size(),
                        std::hash<std::string>()(reply.body))
         << reply.body;
    if (!file.flush()) {
        return false;
    }
    const std::uint64_t bytes = file.tellp();
    file.close();
    failure = replace_file(draft.path(), entry);
    mark_used(entry); // By a finer clock than the file system's.
    note_growth(bytes);
    return !failure;
}

void HttpCache::note_growth(std::uint64_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (bytes < room_) {
        room_ -= bytes;
        return;
    }
    // Listing a full cache is slow, so each eviction makes room for a while.
    room_ = cache_limit() / 16;
    ThreadPool::shared().submit(Priority::Background, {},
                                [since = started_, room = room_] { trim_cache(since, kPartKind, room); });
}

bool HttpCache::is_fresh(const CachedReply& reply) const {
    const std::int64_t age = now_ms() - reply.checked_ms;
    return HttpClient::shared().offline() ||
           (age >= 0 && (reply.checked_ms >= recheck_ms_ || age < reply.lifetime_ms));
}

HttpCache::Claim::Claim(std::vector<std::string> keys) : keys_(std::move(keys)) {
    HttpCache& cache = shared();
    const ThreadPool::Waiting waiting;
    std::unique_lock lock(cache.mutex_);
    const auto is_free = [&](const std::string& key) { return !cache.claimed_.contains(key); };
    if (!cache.released_.wait(lock, ThreadPool::current_stop(),
                              [&] { return std::ranges::all_of(keys_, is_free); })) {
        throw Cancelled();
    }
    cache.claimed_.insert(keys_.begin(), keys_.end());
}

HttpCache::Claim::~Claim() {
    HttpCache& cache = shared();
    const std::scoped_lock lock(cache.mutex_);
    std::ranges::for_each(keys_, [&](const std::string& key) { cache.claimed_.erase(key); });
    cache.released_.notify_all();
}

std::optional<std::string> fetch_cached(const std::string& url,
                                        const std::function<void(std::string_view)>& check) {
    HttpCache& cache = HttpCache::shared();
    const HttpCache::Claim claim({url});
    std::optional<CachedReply> kept = HttpCache::find(url, HttpCache::Kind::Part);
    if (!kept || !cache.is_fresh(*kept)) {
        std::string body;
        const auto receive = [&](const HttpReply&, std::uint64_t offset, std::string_view bytes) {
            if (offset + bytes.size() > kMaxSmallBytes) {
                throw NetworkError(url, tr("the reply has more than {}", as_mebibytes(kMaxSmallBytes)));
            }
            body.resize(offset);
            body += bytes;
        };
        const HttpReply reply = HttpClient::shared().get({.url = url,
                                                          .known = kept ? kept->validators : Validators(),
                                                          .compressible = true,
                                                          .receive = receive});
        if (reply.missing()) {
            kept = {.missing = true};
        } else if (!kept || reply.status != HttpReply::kNotModified) {
            check(body);
            kept = {.validators = reply.validators, .body = std::move(body)};
        }
        kept->checked_ms = HttpCache::now_ms();
        kept->lifetime_ms = lifetime_ms_of(reply, *kept);
        cache.store(url, HttpCache::Kind::Part, *kept);
    }
    return kept->missing ? std::nullopt : std::optional(std::move(kept->body));
}

} // namespace relievo
