#pragma once

#include <atomic>
#include <filesystem>

namespace relievo {

/// The name of a hidden file, or folder, that is removed when this goes, and also if Ctrl+C, a
/// hang-up or a request to terminate ends the process first.
class TempFile {
public:
    using Slot = std::atomic<const std::filesystem::path::value_type*>;

    explicit TempFile(const std::filesystem::path& folder);
    ~TempFile();
    TempFile(const TempFile&) = delete;
    TempFile& operator=(const TempFile&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    Slot* slot_ = nullptr; ///< Where the signal handler finds it.
};

} // namespace relievo
