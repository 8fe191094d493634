#include "io/sets/dependencies.hpp"

#include "core/strings.hpp"
#include "geo/gdal_setup.hpp"
#include "io/input_file.hpp"
#include "io/sets/listing.hpp"
#include "io/sets/sidecars.hpp"
#include "platform/output_file.hpp"

#include <cpl_minixml.h>
#include <gdal_priv.h>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace relievo {
namespace {

namespace fs = std::filesystem;

/// Collects files, and then those that each of them reads.
class DependencyWalk {
public:
    DependencyWalk(Progress progress, bool only_vrts)
        : progress_(std::move(progress)), only_vrts_(only_vrts) {}

    void add_input(const fs::path& input) {
        std::error_code unreachable;
        if (!is_directory(input, unreachable)) {
            add(input);
            return;
        }
        try {
            for (const fs::path& file : list_contents(input)) {
                // Earlier outputs of these kinds may lie in a folder of tiles, which only skips them.
                if (!has_extension(file, ".glb .obj .mtl .stl .mp4 .mov .mkv .webm")) {
                    add(file);
                }
            }
        } catch (const FileError&) {
            return; // Opening it will say why.
        }
    }

    Paths finish() && {
        // Following a file may add more.
        std::size_t next = 0;
        while (next < files_.size()) {
            progress_.throw_if_cancelled();
            follow(fs::path(files_[next++]));
        }
        return std::move(files_);
    }

private:
    void add(const fs::path& file) {
        const fs::path archive = archive_of(file);
        const fs::path& on_disk = archive.empty() ? file : archive;
        // A link has sidecars under both of its names.
        std::error_code unreachable;
        if (const fs::path real = canonical_path(on_disk); is_regular_file(real, unreachable)) {
            for (const fs::path& name :
                 {canonical_path(absolute_path(on_disk).parent_path()) / on_disk.filename(), real}) {
                if (seen_.insert(name).second) {
                    files_.push_back(name);
                }
            }
        }
    }

    /// A GDAL name may wrap a file's, as in "GTIFF_DIR:2:a.tif", "/vsizip/a.zip/b.tif" or
    /// "vrt://a.tif?bands=1".
    void add_gdal_name(std::string_view name, const fs::path& folder) {
        std::vector<std::string_view> parts = split(name, ":,\"{}?");
        parts.push_back(name);
        if constexpr (kOnWindows) { // A drive has a colon of its own.
            std::ranges::copy(split(name, ",\"{}?"), std::back_inserter(parts));
            add(name);
        }
        for (std::string_view part : parts) {
            while (part.starts_with("/vsi") || part.starts_with("//")) {
                part.remove_prefix(std::min(part.find('/', 1), part.size() - 1) + 1);
            }
            for (const fs::path& file : {fs::path(part), folder / part, "/" / fs::path(part)}) {
                add(file);
            }
        }
    }

    /// GDAL's own list leaves out the sources of masks, and any whose name is not a plain path.
    void add_vrt_sources(const CPLXMLNode* root, const fs::path& folder) {
        for (std::vector pending{root}; !pending.empty();) {
            const CPLXMLNode* node = pending.back();
            pending.pop_back();
            for (; node != nullptr; node = node->psNext) {
                if (node->eType == CXT_Element &&
                    (EQUAL(node->pszValue, "SourceFilename") || EQUAL(node->pszValue, "SourceDataset"))) {
                    add_gdal_name(CPLGetXMLValue(node, "", ""), folder);
                }
                pending.push_back(node->psChild);
            }
        }
    }

    void follow(const fs::path& file) {
        if (only_vrts_) {
            if (has_extension(file, ".vrt")) {
                add_vrt_sources(CPLXMLTreeCloser(CPLParseXMLFile(generic_text(file).c_str())).get(),
                                file.parent_path());
            }
            return;
        }
        for (const fs::path& sidecar : sidecars_of(file)) {
            add(sidecar);
        }
        const GDALDatasetUniquePtr dataset(
            GDALDataset::Open(generic_text(file).c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY));
        if (!dataset) {
            return;
        }
        const CPLStringList listed(dataset->GetFileList());
        for (int i = 0; i < listed.size(); ++i) {
            add_gdal_name(listed[i], file.parent_path());
        }
        if (EQUAL(dataset->GetDriverName(), "VRT")) {
            add_vrt_sources(CPLXMLTreeCloser(CPLParseXMLFile(generic_text(file).c_str())).get(),
                            file.parent_path());
        }
    }

    Progress progress_;
    bool only_vrts_;
    Paths files_;
    std::set<fs::path> seen_;
};

} // namespace

Paths files_read_by(const Paths& inputs, const Progress& progress) {
    start_gdal();
    DependencyWalk walk(progress, false);
    for (const fs::path& input : inputs) {
        walk.add_input(input);
    }
    return std::move(walk).finish();
}

Paths companions_of(const Paths& inputs, const Progress& progress) {
    start_gdal();
    constexpr std::size_t kMaxFolders = 2000; // Each takes one of the user's watches.
    Paths folders;
    DependencyWalk walk(progress, true);
    for (const fs::path& input : inputs) {
        walk.add_input(input.filename() == "hdr.adf" ? folders.emplace_back(input.parent_path()) : input);
        std::error_code no_folder;
        for (fs::recursive_directory_iterator entry(input, fs::directory_options::skip_permission_denied,
                                                    no_folder);
             entry != end(entry) && folders.size() < kMaxFolders; entry.increment(no_folder)) {
            progress.throw_if_cancelled();
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (entry->is_directory(no_folder)) {
                folders.push_back(entry->path());
            }
        }
    }
    // What lies in one of the folders is watched with it, and may be removed.
    std::set<fs::path> watched;
    for (const Paths& list : {inputs, folders}) {
        std::ranges::for_each(list, [&](const fs::path& each) { watched.insert(canonical_path(each)); });
    }
    std::ranges::copy_if(std::move(walk).finish(), std::back_inserter(folders),
                         [&](const fs::path& file) { return !watched.contains(file.parent_path()); });
    return folders;
}

void check_outputs(const Paths& outputs, const Paths& inputs, const Progress& progress) {
    std::optional<Paths> read; // Not needed unless something would be replaced.
    const auto is_read = [&](const fs::path& file) {
        std::error_code missing;
        if (!exists(file, missing)) {
            return false;
        }
        if (!read) {
            read = files_read_by(inputs, progress);
        }
        return std::ranges::any_of(*read,
                                   [&](const fs::path& input) { return equivalent(input, file, missing); });
    };
    for (const fs::path& output : outputs) {
        if (is_read(output)) {
            throw file_error("write", output, tr("it is also an input"));
        }
        for (const fs::path& sidecar : stale_sidecars(output)) {
            if (is_read(sidecar)) {
                throw file_error("write", output,
                                 tr("its sidecar {} is also an input", sidecar.filename().string()));
            }
        }
        check_writable(output);
    }
}

} // namespace relievo
