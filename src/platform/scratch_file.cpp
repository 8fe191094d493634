#include "platform/scratch_file.hpp"

#include "platform/disk_cache.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

namespace relievo {

ScratchFile::~ScratchFile() {
    close(file_);
}

std::optional<std::uint64_t> ScratchFile::append(std::span<const std::byte> bytes) {
    std::unique_lock lock(mutex_);
    full_ |= size_ + bytes.size() > cache_limit();
    if (!full_ && file_ < 0) {
        std::error_code unwritable;
        create_directories(cache_folder(), unwritable);
        std::string name = cache_folder() / "scratch-XXXXXX";
        file_ = mkostemp(name.data(), O_CLOEXEC);
        full_ = file_ < 0 || unlink(name.c_str()) != 0;
    }
    if (full_) {
        return std::nullopt;
    }
    const std::uint64_t offset = std::exchange(size_, size_ + bytes.size());
    lock.unlock();
    const bool written =
        pwrite(file_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
    lock.lock();
    full_ |= !written;
    return written ? std::optional(offset) : std::nullopt;
}

bool ScratchFile::full() const {
    const std::scoped_lock lock(mutex_);
    return full_;
}

bool ScratchFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    return pread(file_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
}

} // namespace relievo
