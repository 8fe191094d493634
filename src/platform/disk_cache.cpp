#include "platform/disk_cache.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo {
namespace {

namespace fs = std::filesystem;

struct CacheEntry {
    fs::path path;
    fs::file_time_type used;
    std::uintmax_t bytes = 0;
};

/// The most recently used first. Another process may be removing some, so errors only shorten the list.
std::vector<CacheEntry> cache_entries() {
    std::vector<CacheEntry> entries;
    std::error_code gone;
    const auto size_of = [](const fs::path& file) {
        std::error_code no_file;
        const std::uintmax_t bytes = fs::file_size(file, no_file);
        return no_file ? 0 : bytes;
    };
    for (const fs::path& path : list_folder(cache_folder())) {
        CacheEntry& entry = entries.emplace_back(CacheEntry{path, time_written(path), size_of(path)});
        for (fs::recursive_directory_iterator inside(path, gone); inside != end(inside);
             inside.increment(gone)) {
            entry.bytes += size_of(*inside);
        }
    }
    std::ranges::sort(entries, std::greater(), &CacheEntry::used);
    return entries;
}

} // namespace

std::uintmax_t cache_limit() {
    constexpr std::uint32_t kUsualMib = 8192;
    const auto mib = number_in<std::uint32_t>(environment_path("RELIEVO_CACHE_MIB").string());
    return std::uintmax_t{mib.value_or(kUsualMib)} << 20U;
}

fs::path cache_entry(std::string_view key, std::string_view kind) {
    return absolute_path(cache_folder()) / fmt::format("{:016x}{}", std::hash<std::string_view>()(key), kind);
}

void mark_used(const fs::path& entry) {
    touch(entry);
}

void trim_cache(fs::file_time_type keep_since, std::string_view replaceable, std::uintmax_t room) {
    const std::uintmax_t limit = cache_limit();
    std::vector<CacheEntry> entries = cache_entries();
    const auto stays = [&](const CacheEntry& entry) {
        return entry.used >= keep_since && (replaceable.empty() || entry.path.extension() != replaceable);
    };
    std::ranges::stable_partition(entries, stays);
    std::uintmax_t kept = room;
    for (const CacheEntry& entry : entries) {
        kept += entry.bytes;
        if (std::error_code gone; kept > limit && !stays(entry)) {
            fs::remove_all(entry.path, gone);
        }
    }
}

std::uintmax_t cache_size() {
    std::uintmax_t total = 0;
    std::ranges::for_each(cache_entries(), [&](const CacheEntry& entry) { total += entry.bytes; });
    return total;
}

void clear_cache() {
    for (const CacheEntry& entry : cache_entries()) {
        std::error_code failure;
        fs::remove_all(entry.path, failure);
        if (failure) {
            throw file_error("remove", entry.path, failure.message());
        }
    }
}

} // namespace relievo
