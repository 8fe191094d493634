#include "platform/output_file.hpp"

#include "core/error.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

namespace relievo {
namespace {

/// Unlike canonical(), it follows a link to a file that is yet to be made.
std::filesystem::path real_path(const std::filesystem::path& target) {
    constexpr int kMaxLinks = 40; // As Linux has it.
    std::filesystem::path real = absolute_path(target);
    std::error_code unreachable;
    for (int links = 0; links < kMaxLinks && is_symlink(real, unreachable); ++links) {
        real = real.parent_path() / read_symlink(real);
    }
    return real;
}

} // namespace

OutputFile::OutputFile(std::filesystem::path target, Paths superseded, const std::filesystem::path& drafts)
    : target_(std::move(target)), superseded_(std::move(superseded)), real_(real_path(target_)),
      temp_(drafts.empty() ? real_.parent_path() : drafts), file_(nullptr, std::fclose) {
    check_writable(target_);
    file_ = create_file(temp_path(), real_);
    if (!file_) {
        fail();
    }
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        fail();
    }
}

void OutputFile::finish() {
    if (file_ && !flush_to_disk(file_.get())) {
        fail();
    }
    file_.reset();
}

void OutputFile::commit() {
    finish();
    if (const std::error_code failure = replace_file(temp_path(), real_)) {
        throw file_error("write", target_,
                         failure == std::errc::text_file_busy ? tr("another program has it open")
                                                              : failure.message());
    }
    for (const std::filesystem::path& file : superseded_) {
        if (std::error_code failure; !std::filesystem::remove(file, failure) && failure) {
            throw file_error("remove the outdated", file, failure.message());
        }
    }
}

void OutputFile::fail() const {
    throw file_error("write", target_, std::generic_category().message(errno));
}

void commit_all(std::list<OutputFile>& outputs, const Progress& progress) {
    std::ranges::for_each(outputs, &OutputFile::finish);
    progress.throw_if_cancelled();
    std::ranges::for_each(outputs, &OutputFile::commit);
}

OutputBatch::OutputBatch(const std::filesystem::path& first) : drafts_(real_path(first).parent_path()) {
    check_writable(first);
    if (std::error_code failure; !create_directory(drafts_.path(), failure)) {
        throw file_error("write", first, failure.message());
    }
}

void OutputBatch::add(const std::filesystem::path& target, std::string_view bytes, Paths superseded) {
    OutputFile& output = outputs_.emplace_back(target, std::move(superseded), drafts_.path());
    output.write(bytes);
    output.finish();
}

void write_whole(const std::filesystem::path& target, std::string_view bytes) {
    OutputFile output(target);
    output.write(bytes);
    output.commit();
}

void check_writable(const std::filesystem::path& target) {
    const std::filesystem::path real = real_path(target);
    std::error_code unreachable;
    if (!std::filesystem::is_directory(real.parent_path(), unreachable)) {
        throw file_error("write", target, tr("its folder does not exist"));
    }
    const std::filesystem::file_status old = std::filesystem::status(real, unreachable);
    if (const std::string name = real.filename().string(); kOnWindows && as_file_name(name) != name) {
        throw file_error("write", target, tr(R"(a file's name cannot have any of : * ? " < > |)"));
    }
    if (exists(old) && !is_regular_file(old)) {
        throw file_error("write", target,
                         is_directory(old) ? tr("it is a folder") : tr("it is not an ordinary file"));
    }
    if (!may_write(real.parent_path())) {
        throw file_error("write", target, tr("its folder is read-only"));
    }
    if (exists(old) && !may_write(real)) {
        throw file_error("write", target, tr("it is read-only"));
    }
}

} // namespace relievo
