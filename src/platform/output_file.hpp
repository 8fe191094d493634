#pragma once

#include "core/tasks/progress.hpp"
#include "platform/paths.hpp"
#include "platform/temp_file.hpp"

#include <filesystem>
#include <list>
#include <span>
#include <string_view>

namespace relievo {

/// A file that appears whole or not at all. Bytes go to a hidden file beside the target, which takes its
/// place on commit() and is removed otherwise. A target that is a link stays one, and one that is replaced
/// keeps its permissions. Every failure throws an Error that names the target.
class OutputFile {
public:
    /// `superseded` are removed once the file is in place. The hidden file goes into `drafts`, if that is
    /// given.
    explicit OutputFile(std::filesystem::path target, Paths superseded = {},
                        const std::filesystem::path& drafts = {});

    void write(std::string_view bytes);
    /// The bytes of some plain values, as they lie in memory.
    void write_raw(const auto& values) {
        const auto bytes = std::as_bytes(std::span(values));
        write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    /// The part of commit() that a full disk can fail, which also closes the file.
    void finish();
    void commit();

    /// For another program to write to, instead of write().
    [[nodiscard]] const std::filesystem::path& temp_path() const { return temp_.path(); }

private:
    [[noreturn]] void fail() const;

    std::filesystem::path target_;
    Paths superseded_;
    std::filesystem::path real_; ///< With links followed.
    TempFile temp_;
    OpenFile file_;
};

/// For files that must all appear or none. Until they do, `progress` can cancel.
void commit_all(std::list<OutputFile>& outputs, const Progress& progress = {});

/// The same for any number of files in one folder, such as the frames of a tour.
class OutputBatch {
public:
    /// `first` is one of them.
    explicit OutputBatch(const std::filesystem::path& first);

    void add(const std::filesystem::path& target, std::string_view bytes, Paths superseded);
    void commit(const Progress& progress) { commit_all(outputs_, progress); }

private:
    TempFile drafts_; ///< A folder, so that a signal has one name to remove.
    std::list<OutputFile> outputs_;
};

/// One file in one go.
void write_whole(const std::filesystem::path& target, std::string_view bytes);

/// Throws if `target` is a folder, has none, or is not for this user to write: better known before the work
/// than after.
void check_writable(const std::filesystem::path& target);

} // namespace relievo
