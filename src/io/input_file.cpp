#include "io/input_file.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "geo/gdal_setup.hpp"

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <set>
#include <system_error>
#include <tuple>

namespace relievo {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFiles = 10'000;
constexpr int kDeepestFolder = 8;

/// Files that describe or accompany a raster.
constexpr auto kSidecars = std::to_array<std::string_view>(
    {".aux", ".blw",  ".bpw",  ".clr",  ".cpg", ".dbf", ".gri", ".hdr", ".htm",  ".html", ".ige",  ".j2w",
     ".jgw", ".jpgw", ".json", ".md",   ".md5", ".msk", ".num", ".ovr", ".pdf",  ".pgw",  ".pngw", ".prj",
     ".qml", ".rdc",  ".rrd",  ".sgrd", ".shp", ".shx", ".stx", ".tfw", ".tifw", ".wld",  ".xml"});

bool on_disk(const fs::path& path) {
    std::error_code unreachable;
    return fs::exists(path, unreachable);
}

bool is_zip(const fs::path& file) {
    std::error_code unreachable;
    return fs::is_regular_file(file, unreachable) && !read_access(file) &&
           InputFile(file).start(4) == "PK\3\4";
}

std::string inside(const fs::path& archive) {
    return fmt::format("/vsizip/{{{}}}", fs::absolute(archive).string());
}

class Lister {
public:
    explicit Lister(fs::path top, std::vector<std::string> keep = {})
        : top_(std::move(top)), keep_(std::move(keep)) {}

    Paths list() && {
        visit(top_, 0);
        if (files_.empty()) {
            throw file_error("open", top_,
                             is_zip(top_) ? "the archive is damaged, or holds no DEM or image"
                                          : "the folder holds no DEM or image");
        }
        return std::move(files_);
    }

private:
    void visit(const fs::path& path, int depth) {
        if (++visited_ > 8 * kMaxFiles || files_.size() > kMaxFiles) {
            throw file_error("open", top_,
                             fmt::format("it holds more than {} files", with_thousands(kMaxFiles)));
        }
        const std::string name = is_zip(path) ? inside(path) : gdal_name(path);
        if (VSIStatBufL status;
            !is_zip(path) && (VSIStatL(name.c_str(), &status) != 0 || !VSI_ISDIR(status.st_mode))) {
            files_.push_back(path);
            return;
        }
        const CPLStringList listing(VSIReadDir(name.c_str()));
        std::set<std::string> entries;
        for (int i = 0; i < listing.size(); ++i) {
            entries.emplace(listing[i]);
        }
        if (entries.contains("hdr.adf")) { // An Esri grid is a folder.
            files_.push_back(path / "hdr.adf");
            return;
        }
        for (const std::string& entry : entries) {
            const bool wanted =
                !is_sidecar(entry) || std::ranges::count(keep_, lower_case(fs::path(entry).extension())) > 0;
            if (!entry.starts_with('.') && entry != "__MACOSX" && wanted && depth < kDeepestFolder) {
                visit(path / entry, depth + 1);
            }
        }
    }

    fs::path top_;
    std::vector<std::string> keep_;
    Paths files_;
    std::size_t visited_ = 0;
};

} // namespace

bool is_sidecar(const fs::path& file) {
    return std::ranges::count(kSidecars, lower_case(file.extension())) > 0;
}

fs::path archive_of(const fs::path& path) {
    fs::path outer = path;
    while (outer.has_relative_path() && !on_disk(outer)) {
        outer = outer.parent_path();
    }
    return outer != path && is_zip(outer) ? outer : fs::path();
}

std::string gdal_name(const fs::path& file) {
    const fs::path archive = archive_of(file);
    return archive.empty() ? fs::absolute(file).string()
                           : fmt::format("{}/{}", inside(archive), file.lexically_relative(archive).string());
}

void require_readable(const fs::path& path) {
    if (!archive_of(path).empty()) {
        return;
    }
    if (const std::error_code denied = read_access(path)) {
        throw file_error("open", path, denied.message());
    }
    if (!fs::is_directory(path) && (!fs::is_regular_file(path) || fs::is_empty(path))) {
        throw file_error("open", path,
                         fs::is_regular_file(path) ? "the file is empty" : "it is not a regular file");
    }
}

Paths list_files(const Paths& paths) {
    start_gdal();
    const bool only_sidecars = std::ranges::all_of(paths, is_sidecar);
    Paths files;
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        if (paths.size() == 1 || !on_disk(path)) {
            require_readable(path);
        }
        for (fs::path& file : is_sidecar(path) && !only_sidecars ? Paths() : Lister(path).list()) {
            if (seen.insert(fs::absolute(file).lexically_normal()).second) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

Paths list_contents(const fs::path& path, std::vector<std::string> keep) {
    start_gdal();
    return Lister(path, std::move(keep)).list();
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

InputFile::InputFile(fs::path file) : path_(std::move(file)) {
    start_gdal();
    const std::string name = gdal_name(path_);
    VSIStatBufL status;
    VSILFILE* handle = VSIStatL(name.c_str(), &status) == 0 ? VSIFOpenL(name.c_str(), "rb") : nullptr;
    if (handle == nullptr) {
        throw file_error("open", path_,
                         name.starts_with("/vsizip/") ? "the archive has no such file, or cannot be unpacked"
                                                      : std::generic_category().message(errno));
    }
    handle_ = {handle, [](VSILFILE* closing) { std::ignore = VSIFCloseL(closing); }};
    size_ = status.st_size;
}

void InputFile::read(std::uint64_t offset, std::span<char> bytes) const {
    auto* handle = static_cast<VSILFILE*>(handle_.get());
    if (VSIFSeekL(handle, offset, SEEK_SET) != 0 ||
        VSIFReadL(bytes.data(), 1, bytes.size(), handle) != bytes.size()) {
        throw file_error("read", path_, kCutShort);
    }
}

std::string InputFile::start(std::size_t max_bytes) const {
    std::string bytes(std::min<std::uint64_t>(max_bytes, size_), '\0');
    read(0, bytes);
    return bytes;
}

} // namespace relievo
