#include "platform/file_system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

namespace relievo {

namespace fs = std::filesystem;

fs::path absolute_path(const fs::path& path) {
    return fs::absolute(path);
}

fs::path canonical_path(const fs::path& path) {
    std::error_code missing;
    return fs::canonical(path, missing);
}

Paths list_folder(const fs::path& folder) {
    Paths entries;
    std::error_code unreadable;
    for (fs::directory_iterator entry(folder, unreadable); entry != end(entry); entry.increment(unreadable)) {
        entries.push_back(entry->path());
    }
    return entries;
}

fs::file_time_type time_written(const fs::path& file) {
    std::error_code missing;
    return fs::last_write_time(file, missing);
}

void touch(const fs::path& path) {
    std::error_code gone;
    fs::last_write_time(path, fs::file_time_type::clock::now(), gone);
}

std::string file_stamp(const fs::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) != 0
               ? "missing"
               : fmt::format("{} {} {}.{} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool changed_since(const fs::path& file, std::chrono::system_clock::time_point time) {
    constexpr std::chrono::milliseconds kTick(10); // The clock of file systems lags by up to this.
    struct stat status{};
    return stat(file.c_str(), &status) != 0 || std::chrono::seconds(status.st_ctim.tv_sec) +
                                                       std::chrono::nanoseconds(status.st_ctim.tv_nsec) +
                                                       kTick >=
                                                   time.time_since_epoch();
}

std::error_code read_access(const fs::path& path) {
    return {access(path.c_str(), R_OK) == 0 ? 0 : errno, std::generic_category()};
}

bool may_write(const fs::path& path) {
    return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

std::error_code replace_file(const fs::path& draft, const fs::path& target) {
    std::error_code failure;
    fs::rename(draft, target, failure);
    return failure;
}

OpenFile create_file(const fs::path& file, const fs::path& like) {
    OpenFile created(std::fopen(file.c_str(), "wbxe"), std::fclose);
    if (struct stat old{}; created && stat(like.c_str(), &old) == 0) {
        fchmod(fileno(created.get()), old.st_mode & ACCESSPERMS); // Not every file system has permissions.
    }
    return created;
}

OpenFile create_unnamed_file(const fs::path& folder) {
    std::string name = folder / "scratch-XXXXXX";
    const int file = mkostemp(name.data(), O_CLOEXEC);
    if (file >= 0) {
        unlink(name.c_str());
    }
    return {file >= 0 ? fdopen(file, "r+b") : nullptr, std::fclose};
}

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool write_at(std::FILE* file, std::uint64_t offset, std::span<const std::byte> bytes) {
    return pwrite(fileno(file), bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
}

std::size_t read_at(std::FILE* file, std::uint64_t offset, std::span<std::byte> bytes) {
    return std::max<ssize_t>(0, pread(fileno(file), bytes.data(), bytes.size(), static_cast<off_t>(offset)));
}

} // namespace relievo
