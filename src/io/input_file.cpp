#include "io/input_file.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "geo/gdal_setup.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/unpack.hpp"
#include "platform/idle_closer.hpp"

#include <cpl_vsi.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <mutex>
#include <system_error>
#include <tuple>

namespace relievo {
namespace {

namespace fs = std::filesystem;

/// Files that describe or accompany a raster.
constexpr auto kSidecars = std::to_array<std::string_view>(
    {".aux", ".blw",  ".bpw",  ".clr",  ".cpg", ".dbf", ".gri", ".hdr", ".htm", ".html", ".ige",  ".j2w",
     ".jgw", ".jpgw", ".json", ".md",   ".md5", ".msk", ".num", ".ovr", ".pdf", ".pgw",  ".pngw", ".prj",
     ".qml", ".rdc",  ".rrd",  ".sgrd", ".shp", ".shx", ".stx", ".tas", ".tfw", ".tifw", ".wld",  ".xml"});

bool on_disk(const fs::path& path) {
    std::error_code unreachable;
    return fs::exists(path, unreachable);
}

/// `name` is what GDAL calls the archive, and the result is what it calls the folder of its members.
std::string inside(const fs::path& archive, Archive kind, const std::string& name) {
    if (kind == Archive::Zip) {
        return fmt::format("/vsizip/{{{}}}", name);
    }
    const fs::path folder = unpacked_folder(archive);
    if (!on_disk(folder)) {
        unpack(archive, {});
    }
    return generic_text(folder);
}

} // namespace

bool is_sidecar(const fs::path& file) {
    return std::ranges::count(kSidecars, lower_case(file.extension().string())) > 0;
}

Archive archive_kind(const fs::path& file) {
    const fs::path path = local_copy(file);
    // Looking into every member of an archive would take as long as unpacking it.
    std::error_code unreachable;
    VSIStatBufL status;
    const bool candidate = on_disk(path) ? fs::is_regular_file(path, unreachable) && !read_access(path)
                                         : has_extension(path, kArchiveExtensions) &&
                                               VSIStatL(gdal_name(path).c_str(), &status) == 0 &&
                                               VSI_ISREG(status.st_mode);
    const std::string start = candidate ? InputFile(path).start(kArchiveSignatureBytes) : "";
    if (start.starts_with("PK\3\4")) {
        return Archive::Zip;
    }
    return needs_unpacking(start) ? Archive::Sequential : Archive::None;
}

fs::path archive_of(const fs::path& file) {
    const fs::path path = local_copy(file);
    fs::path outer = path;
    while (outer.has_relative_path() && !on_disk(outer)) {
        outer = outer.parent_path();
    }
    return outer != path && on_disk(outer) && archive_kind(outer) != Archive::None ? outer : fs::path();
}

std::string gdal_name(const fs::path& path) {
    const fs::path file = local_copy(path);
    fs::path reached = archive_of(file);
    if (reached.empty()) {
        // On Windows, GDAL finds no folder whose name ends in a slash.
        const fs::path whole = absolute_path(file);
        return generic_text(kOnWindows && !whole.has_filename() ? whole.parent_path() : whole);
    }
    std::string name = generic_text(absolute_path(reached));
    for (const fs::path& part : file.lexically_relative(reached)) {
        if (const Archive kind = archive_kind(reached); kind != Archive::None) {
            name = inside(reached, kind, name);
        }
        reached /= part;
        name += "/" + part.string();
    }
    return name;
}

std::string gdal_folder_name(const fs::path& path, Archive kind) {
    return kind == Archive::None ? gdal_name(path) : inside(path, kind, gdal_name(path));
}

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

fs::path sidecar(const fs::path& file, const std::string& extension) {
    for (const std::string& spelling : {extension, upper_case(extension)}) {
        fs::path beside = fs::path(file).replace_extension(spelling);
        if (VSIStatBufL status;
            VSIStatL(gdal_name(beside).c_str(), &status) == 0 && VSI_ISREG(status.st_mode)) {
            return beside;
        }
    }
    return {};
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
