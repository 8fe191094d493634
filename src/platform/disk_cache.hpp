// What is slow to make and can be made again, kept in the user's cache folder. An entry is a file or a
// folder. Several processes may share the cache, so an entry appears whole, by renaming, and may go at any
// time.
#pragma once

#include "platform/paths.hpp"

#include <cstdint>

namespace relievo {

/// Bytes. RELIEVO_CACHE_MIB sets it.
[[nodiscard]] std::uintmax_t cache_limit();

/// Where the entry for `key` is, or would be. `kind` is its extension, such as ".pyramid".
[[nodiscard]] std::filesystem::path cache_entry(std::string_view key, std::string_view kind);

/// Puts the entry last in the order of eviction.
void mark_used(const std::filesystem::path& entry);

/// Evicts the least recently used entries until the rest fit the limit. Those used since `keep_since` stay,
/// unless they are of the kind `replaceable`. `room` is left free, in bytes.
void trim_cache(std::filesystem::file_time_type keep_since, std::string_view replaceable = "",
                std::uintmax_t room = 0);

[[nodiscard]] std::uintmax_t cache_size();

/// Throws if an entry cannot be removed.
void clear_cache();

} // namespace relievo
