#include "io/remote/range_file.hpp"

#include "core/tasks/parallel.hpp"
#include "core/translation.hpp"
#include "io/remote/http_cache.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace relievo {
namespace {

/// Runs of consecutive chunks. Long ones are cut, to share them between the connections.
std::vector<std::span<const std::uint64_t>> runs_of(std::span<const std::uint64_t> chunks) {
    const std::size_t longest =
        std::clamp<std::size_t>((chunks.size() / HttpClient::kMaxConnections) + 1, 16, 128);
    std::vector<std::span<const std::uint64_t>> runs;
    while (!chunks.empty()) {
        std::size_t count = 1;
        while (count < std::min(chunks.size(), longest) && chunks[count] == chunks.front() + count) {
            ++count;
        }
        runs.push_back(chunks.first(count));
        chunks = chunks.subspan(count);
    }
    return runs;
}

} // namespace

RangeFile::RangeFile(std::string url, std::string validator, std::uint64_t size, std::string head)
    : url_(std::move(url)), validator_(std::move(validator)), size_(size), head_(std::move(head)) {}

std::string RangeFile::key_of(std::uint64_t chunk) const {
    return fmt::format("{}\n{}\n{} {}", url_, validator_, size_, chunk);
}

void RangeFile::read(std::span<const Read> reads) const {
    std::map<std::uint64_t, std::vector<const Read*>> readers;
    for (const Read& each : reads) {
        for (auto chunk = each.offset / kChunkBytes; chunk * kChunkBytes < each.offset + each.bytes.size();
             ++chunk) {
            readers[chunk].push_back(&each);
        }
    }
    const Deliver deliver = [&](std::uint64_t chunk, std::string_view bytes) {
        const std::uint64_t start = chunk * kChunkBytes;
        for (const Read* each : readers.at(chunk)) {
            const std::uint64_t from = std::max(start, each->offset);
            const std::span<char> to = each->bytes.subspan(from - each->offset);
            bytes.copy(to.data(), to.size(), from - start);
        }
    };
    std::vector<std::uint64_t> missing;
    for (const auto& [chunk, wanting] : readers) {
        if (!deliver_cached(chunk, deliver)) {
            missing.push_back(chunk);
        }
    }
    const auto runs = runs_of(missing);
    concurrent_for(
        static_cast<int>(runs.size()), [&](int i) { fetch(runs[i], deliver); }, HttpClient::kMaxConnections);
}

bool RangeFile::deliver_cached(std::uint64_t chunk, const Deliver& deliver) const {
    if (chunk == 0) {
        deliver(0, head_);
        return true;
    }
    const auto cached = HttpCache::find(key_of(chunk), HttpCache::Kind::Part);
    if (cached) {
        deliver(chunk, cached->body);
    }
    return cached.has_value();
}

void RangeFile::fetch(std::span<const std::uint64_t> chunks, const Deliver& deliver) const {
    std::vector<std::string> keys;
    std::ranges::transform(chunks, std::back_inserter(keys),
                           [&](std::uint64_t chunk) { return key_of(chunk); });
    const HttpCache::Claim claim(std::move(keys));
    // Another thread may have fetched some of them meanwhile.
    while (!chunks.empty() && deliver_cached(chunks.front(), deliver)) {
        chunks = chunks.subspan(1);
    }
    while (!chunks.empty() && deliver_cached(chunks.back(), deliver)) {
        chunks = chunks.first(chunks.size() - 1);
    }
    if (chunks.empty()) {
        return;
    }

    const auto require_current = [&] {
        if (outdated_) {
            throw NetworkError(
                url_, tr("the file has changed on the server since it was opened, and must be reloaded"));
        }
    };
    require_current();
    const std::uint64_t first = chunks.front() * kChunkBytes;
    const ByteRange range{first, std::min(chunks.size() * kChunkBytes, size_ - first)};
    std::string body;
    const auto receive = [&](const HttpReply& reply, std::uint64_t offset, std::string_view bytes) {
        if (reply.validators.best() != validator_ || reply.size.value_or(size_) != size_) {
            outdated_ = true;
        }
        require_current();
        if (reply.status != HttpReply::kPartial || offset + bytes.size() > range.count) {
            throw NetworkError(url_, tr("the server has stopped answering requests for ranges"));
        }
        body.resize(offset);
        body += bytes;
    };
    const HttpReply reply = HttpClient::shared().get({.url = url_, .range = range, .receive = receive});
    if (reply.missing() || body.size() != range.count) {
        throw NetworkError(url_, reply.missing() ? tr("the file has gone from the server")
                                                 : tr("the reply was cut short"));
    }
    for (const std::uint64_t chunk : chunks) {
        const CachedReply part{.body = body.substr((chunk * kChunkBytes) - first, kChunkBytes)};
        HttpCache::shared().store(key_of(chunk), HttpCache::Kind::Part, part);
        deliver(chunk, part.body);
    }
}

} // namespace relievo
