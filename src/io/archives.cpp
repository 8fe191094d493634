#include "io/archives.hpp"

#include "io/input_file.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/unpack.hpp"

#include <cpl_vsi.h>
#include <fmt/format.h>

#include <algorithm>

namespace relievo {
namespace {

namespace fs = std::filesystem;

bool on_disk(const fs::path& path) {
    std::error_code unreachable;
    return fs::exists(path, unreachable);
}

bool braces_match(std::string_view text) {
    int depth = 0;
    for (const char c : text) {
        if (c == '{') {
            ++depth;
        } else if (c == '}' && --depth < 0) {
            return false;
        }
    }
    return depth == 0;
}

/// `name` is what GDAL calls the archive, and the result is what it calls the folder of its members.
std::string inside(const fs::path& archive, Archive kind, const std::string& name) {
    if (kind == Archive::Zip) {
        // GDAL finds the name's end by matching braces, or with none by its extension.
        return braces_match(name) ? fmt::format("/vsizip/{{{}}}", name) : "/vsizip/" + name;
    }
    const fs::path folder = unpacked_folder(archive);
    if (!on_disk(folder)) {
        unpack(archive, {});
    }
    return generic_text(folder);
}

} // namespace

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
    const fs::path outer = nearest_existing(path);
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

} // namespace relievo
