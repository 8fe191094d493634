#include "platform/scratch_file.hpp"

#include "platform/disk_cache.hpp"

#include <utility>

namespace relievo {

std::optional<std::uint64_t> ScratchFile::append(std::span<const std::byte> bytes) {
    std::unique_lock lock(mutex_);
    full_ |= size_ + bytes.size() > cache_limit();
    if (!full_ && !file_) {
        std::error_code unwritable;
        create_directories(cache_folder(), unwritable);
        file_ = create_unnamed_file(cache_folder());
        full_ = !file_;
    }
    if (full_) {
        return std::nullopt;
    }
    const std::uint64_t offset = std::exchange(size_, size_ + bytes.size());
    lock.unlock();
    const bool written = write_at(file_.get(), offset, bytes);
    lock.lock();
    full_ |= !written;
    return written ? std::optional(offset) : std::nullopt;
}

bool ScratchFile::full() const {
    const std::scoped_lock lock(mutex_);
    return full_;
}

bool ScratchFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    return read_at(file_.get(), offset, bytes) == bytes.size();
}

} // namespace relievo
