#include "io/sets/listing.hpp"

#include "core/strings.hpp"
#include "geo/gdal_setup.hpp"
#include "io/formats/jpgis.hpp"
#include "io/input_file.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/sidecars.hpp"
#include "io/sets/unpack.hpp"
#include "platform/disk_cache.hpp"

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <fmt/format.h>

#include <set>

namespace relievo {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFiles = 10'000;
constexpr int kDeepestFolder = 8;
constexpr int kDeepestArchive = 3;

/// Japan's grids are XML, as many sidecars are.
bool only_describes(const fs::path& file) {
    try {
        return is_sidecar(file) && !(has_extension(file, ".xml") && is_jpgis(InputFile(file)));
    } catch (const FileError&) {
        return true;
    }
}

class Lister {
public:
    /// With no `progress`, it unpacks nothing.
    Lister(fs::path top, std::string_view keep, std::optional<Progress> progress)
        : top_(std::move(top)), keep_(keep), progress_(std::move(progress)) {
        start_gdal();
    }

    /// `alone` says that no other file would be left to open if the top one failed.
    Paths list(bool alone) {
        const auto start = fs::file_time_type::clock::now();
        alone_ = alone;
        visit(top_, {});
        if (unpacked_) {
            trim_cache(start);
        }
        if (files_.empty()) {
            throw file_error("open", top_,
                             archive_kind(top_) != Archive::None ? tr("the archive holds no DEM or image")
                                                                 : tr("the folder holds no DEM or image"));
        }
        return std::move(files_);
    }

private:
    struct Depth {
        int folders = 0; ///< Within the innermost archive.
        int archives = 0;
    };

    /// Nothing for a file, or for an archive that cannot be listed.
    std::optional<std::set<std::string>> entries_of(const fs::path& path, Archive kind) {
        if (kind == Archive::Sequential) {
            if (!progress_) {
                return std::nullopt;
            }
            try {
                unpack(path, path == top_ ? *progress_ : progress_->silent());
                unpacked_ = true;
            } catch (const FileError&) {
                return alone_ && path == top_ ? throw : std::optional<std::set<std::string>>();
            }
        }
        const std::string name = gdal_folder_name(path, kind);
        if (VSIStatBufL status;
            kind == Archive::None && (VSIStatL(name.c_str(), &status) != 0 || !VSI_ISDIR(status.st_mode))) {
            return std::nullopt;
        }
        const CPLStringList listing(VSIReadDir(name.c_str()));
        return kind == Archive::Zip && listing.empty()
                   ? std::nullopt
                   : std::optional(std::set<std::string>(listing.List(), listing.List() + listing.size()));
    }

    void visit(const fs::path& path, Depth depth) {
        if (++visited_ > 8 * kMaxFiles || files_.size() > kMaxFiles) {
            throw file_error("open", top_, tr("it holds more than {} files", with_thousands(kMaxFiles)));
        }
        const Archive kind = archive_kind(path);
        depth =
            kind == Archive::None ? Depth{depth.folders + 1, depth.archives} : Depth{1, depth.archives + 1};
        if (depth.archives > kDeepestArchive) {
            throw file_error("open", top_,
                             tr("it has archives within archives more than {} deep", kDeepestArchive));
        }
        const auto entries = entries_of(path, kind);
        if (!entries || entries->contains("hdr.adf")) { // An Esri grid is a folder.
            files_.push_back(entries ? path / "hdr.adf" : path);
            return;
        }
        for (const std::string& entry : *entries) {
            if (!entry.starts_with('.') && entry != "__MACOSX" && depth.folders <= kDeepestFolder &&
                wanted(path / entry)) {
                visit(path / entry, depth);
            }
        }
    }

    /// "a.prj.gz" comes with "a.asc.gz".
    [[nodiscard]] bool wanted(const fs::path& file) const {
        const bool packed_sidecar = has_extension(file, kArchiveExtensions) && is_sidecar(file.stem()) &&
                                    !has_extension(file.stem(), ".xml");
        return !packed_sidecar && (!only_describes(file) || has_extension(file, keep_));
    }

    fs::path top_;
    std::string_view keep_;
    std::optional<Progress> progress_;
    bool alone_ = true;
    bool unpacked_ = false;
    Paths files_;
    std::size_t visited_ = 0;
};

} // namespace

Paths list_files(const Paths& paths, const Progress& progress) {
    const Progress listing = fetch_files(paths, progress);
    const bool only_sidecars = std::ranges::all_of(paths, only_describes);
    Paths files;
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        if (is_template(path)) {
            files.push_back(path);
            continue;
        }
        if (std::error_code unreachable; paths.size() == 1 || !exists(path, unreachable)) {
            require_readable(path);
        }
        if (only_describes(path) && !only_sidecars) {
            continue;
        }
        for (fs::path& file : Lister(path, "", listing).list(paths.size() == 1)) {
            if (seen.insert(normal_path(absolute_path(file))).second) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

Paths list_contents(const fs::path& path) {
    return Lister(path, ".shp .json", std::nullopt).list(true);
}

} // namespace relievo
