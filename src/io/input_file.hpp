#pragma once

#include "core/translation.hpp"
#include "io/archives.hpp"
#include "platform/paths.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace relievo {

inline constexpr std::string_view kCutShort = N_("the file is cut short");

/// Throws unless `path` is a folder, an address, or a local file that can be read and is not empty.
void require_readable(const std::filesystem::path& path);

/// A file open for reading, by one thread. It may lie in an archive.
class InputFile {
public:
    explicit InputFile(std::filesystem::path file);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Fills `bytes`, or throws.
    void read(std::uint64_t offset, std::span<char> bytes) const;
    /// Fewer bytes if the file ends sooner.
    [[nodiscard]] std::string start(std::size_t max_bytes) const;

private:
    class Handle;

    std::filesystem::path path_;
    std::uint64_t size_ = 0;
    std::shared_ptr<Handle> handle_;
};

} // namespace relievo
