#include "io/input_file.hpp"

#include "core/error.hpp"
#include "geo/gdal_setup.hpp"
#include "platform/idle_closer.hpp"

#include <cpl_vsi.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <system_error>
#include <tuple>

namespace relievo {

namespace fs = std::filesystem;

void require_readable(const fs::path& path) {
    if (is_address(path) || !archive_of(path).empty()) {
        return;
    }
    if (const std::error_code denied = read_access(path)) {
        throw file_error("open", path, denied.message());
    }
    if (!fs::is_directory(path) && (!fs::is_regular_file(path) || fs::is_empty(path))) {
        throw file_error("open", path,
                         fs::is_regular_file(path) ? tr("the file is empty")
                                                   : tr("it is not a regular file"));
    }
}

class InputFile::Handle {
public:
    Handle(std::string name, VSILFILE* file) : name_(std::move(name)), file_(file) { closer_.note_use(); }

    [[nodiscard]] bool read(std::uint64_t offset, std::span<char> bytes) {
        const std::scoped_lock lock(mutex_);
        if (!file_) {
            file_.reset(VSIFOpenL(name_.c_str(), "rb"));
        }
        const bool whole = file_ && VSIFSeekL(file_.get(), offset, SEEK_SET) == 0 &&
                           VSIFReadL(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size();
        closer_.note_use();
        return whole;
    }

private:
    struct Close {
        void operator()(VSILFILE* file) const { std::ignore = VSIFCloseL(file); }
    };

    std::string name_;
    std::mutex mutex_;
    std::unique_ptr<VSILFILE, Close> file_;
    IdleCloser closer_{[this] {
        const std::scoped_lock lock(mutex_);
        file_.reset();
    }};
};

InputFile::InputFile(fs::path file) : path_(std::move(file)) {
    start_gdal();
    const std::string name = gdal_name(path_);
    VSIStatBufL status;
    VSILFILE* opened = VSIStatL(name.c_str(), &status) == 0 ? VSIFOpenL(name.c_str(), "rb") : nullptr;
    if (opened == nullptr) {
        throw file_error("open", path_,
                         !archive_of(path_).empty()
                             ? tr("the archive has no such file, or cannot be unpacked")
                             : std::generic_category().message(errno));
    }
    handle_ = std::make_shared<Handle>(name, opened);
    size_ = status.st_size;
}

void InputFile::read(std::uint64_t offset, std::span<char> bytes) const {
    if (!handle_->read(offset, bytes)) {
        throw file_error("read", path_, kCutShort);
    }
}

std::string InputFile::start(std::size_t max_bytes) const {
    std::string bytes(std::min<std::uint64_t>(max_bytes, size_), '\0');
    read(0, bytes);
    return bytes;
}

} // namespace relievo
