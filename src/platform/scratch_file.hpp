#pragma once

#include "platform/file_system.hpp"

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>

namespace relievo {

/// A file with no name in the cache folder, which is made when it is first written to and goes when this
/// does. It grows up to the cache's limit. Any thread may use it.
class ScratchFile {
public:
    /// Returns where they are. Empty if there is no room, and from then on it is full().
    [[nodiscard]] std::optional<std::uint64_t> append(std::span<const std::byte> bytes);
    [[nodiscard]] bool full() const;

    /// False if the disk fails.
    [[nodiscard]] bool read(std::uint64_t offset, std::span<std::byte> bytes) const;

private:
    mutable std::mutex mutex_;
    OpenFile file_{nullptr, std::fclose}; ///< It does not change once append() has returned an offset.
    std::uint64_t size_ = 0;
    bool full_ = false;
};

} // namespace relievo
