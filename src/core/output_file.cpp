#include "core/output_file.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace relievo {

OutputFile::OutputFile(std::filesystem::path target)
    : target_(std::move(target)),
      draft_(target_.parent_path() / fmt::format(".relievo-{:08x}.part", std::random_device{}())),
      file_(std::fopen(draft_.c_str(), "wbxe"), std::fclose) {
    if (!file_) {
        fail();
    }
}

OutputFile::~OutputFile() {
    std::error_code already_renamed;
    std::filesystem::remove(draft_, already_renamed);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        fail();
    }
}

void OutputFile::finish() {
    if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0) {
        fail();
    }
}

void OutputFile::commit() {
    finish();
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) {
        fail();
    }
}

void OutputFile::fail() const {
    throw file_error("write", target_, std::generic_category().message(errno));
}

void write_whole(const std::filesystem::path& target, std::string_view bytes) {
    OutputFile output(target);
    output.write(bytes);
    output.commit();
}

void check_folder(const std::filesystem::path& target) {
    if (std::error_code unreachable;
        !std::filesystem::is_directory(std::filesystem::absolute(target).parent_path(), unreachable)) {
        throw file_error("write", target, "its folder does not exist");
    }
    if (std::error_code unreachable; std::filesystem::is_directory(target, unreachable)) {
        throw file_error("write", target, "it is a folder");
    }
}

} // namespace relievo
