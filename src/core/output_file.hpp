#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace relievo {

/// A file that appears whole or not at all. Bytes go to a hidden file beside the target, which takes its
/// place on commit() and is removed otherwise. Every failure throws an Error that names the target.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path target);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// The bytes of some plain values, as they lie in memory.
    void write_raw(const auto& values) {
        const auto bytes = std::as_bytes(std::span(values));
        write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    /// The part of commit() that a full disk can fail, for files that must all appear or none.
    void finish();
    void commit();

    /// For another program to write to, instead of write().
    [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }

private:
    [[noreturn]] void fail() const;

    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// The same in one go.
void write_whole(const std::filesystem::path& target, std::string_view bytes);

/// Throws if `target` is a folder or has none, which is better known before the work than after.
void check_folder(const std::filesystem::path& target);

} // namespace relievo
