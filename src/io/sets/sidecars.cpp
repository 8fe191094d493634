#include "io/sets/sidecars.hpp"

#include "core/strings.hpp"
#include "io/input_file.hpp"
#include "platform/output_file.hpp"

#include <cpl_vsi.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace relievo {
namespace {

namespace fs = std::filesystem;

/// No file with one of these extensions is a raster itself.
constexpr auto kSidecars = std::to_array<std::string_view>(
    {".aux", ".blw",  ".bpw",  ".clr",  ".cpg", ".dbf", ".gri", ".hdr", ".htm", ".html", ".ige",  ".j2w",
     ".jgw", ".jpgw", ".json", ".md",   ".md5", ".msk", ".num", ".ovr", ".pdf", ".pgw",  ".pngw", ".prj",
     ".qml", ".rdc",  ".rrd",  ".sgrd", ".shp", ".shx", ".stx", ".tas", ".tfw", ".tifw", ".wld",  ".xml"});

/// These follow the whole name, as in "a.tif.ovr".
constexpr std::string_view kAfterName = ".ovr .ovr.aux.xml .ovr.ovr .msk .msk.ovr .msk.aux.xml .aux .aux.xml";

/// These replace the extension, so rasters of one stem share them.
constexpr std::string_view kStaleAfterStem = ".wld .aux .rrd .tab";
constexpr std::string_view kOthersAfterStem =
    ".prj .hdr .stx .clr .rdc .sgrd .grd .ers .lbl .xml .shx .dbf .cpg .qix .tas";

/// Those of `name` with each ending that exist. GDAL looks for both cases.
void add_existing(Paths& found, const fs::path& name, std::string_view endings,
                  const std::string& packed = "") {
    for (const std::string_view ending : split(endings, " ")) {
        for (const std::string& spelling :
             {lower_case(std::string(ending)), upper_case(std::string(ending))}) {
            std::error_code unreachable;
            const fs::path plain = name.string() + spelling;
            const fs::path sidecar =
                packed.empty() || exists(plain, unreachable) ? plain : fs::path(plain.string() + packed);
            if (is_regular_file(sidecar, unreachable)) {
                found.push_back(sidecar);
            }
        }
    }
}

/// ".tfw .tifw" for "a.tif".
std::string world_file_endings(const fs::path& file) {
    const std::string extension = lower_case(file.extension().string());
    return extension.size() > 2 ? fmt::format(".{}{}w {}w", extension[1], extension.back(), extension)
                                : ".wld";
}

/// Those that can belong to no other file, with its world file.
Paths own_sidecars(const fs::path& file, const std::string& packed = "") {
    Paths found;
    add_existing(found, file, kAfterName, packed);
    add_existing(found, fs::path(file).replace_extension(), world_file_endings(file), packed);
    return found;
}

/// A ".tab" may as well be the user's table, and an ".aux" anything.
bool describes_raster(const fs::path& file) {
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    start = lower_case(std::move(start));
    return has_extension(file, ".wld") || start.starts_with("ehfa_header_tag") ||
           (start.starts_with("!table") && start.find("\"raster\"") != std::string::npos);
}

/// Whether the folder holds another file of the same stem that is no sidecar.
bool has_namesake(const fs::path& file) {
    return std::ranges::any_of(list_folder(absolute_path(file).parent_path()), [&](const fs::path& other) {
        return other.stem() == file.stem() && other.filename() != file.filename() && !is_sidecar(other) &&
               !has_extension(other, kStaleAfterStem);
    });
}

} // namespace

bool is_sidecar(const fs::path& file) {
    return std::ranges::count(kSidecars, lower_case(file.extension().string())) > 0;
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

Paths sidecars_of(const fs::path& file, const std::string& packed) {
    Paths found = own_sidecars(file, packed);
    add_existing(found, file, ".hdr", packed);
    add_existing(found, fs::path(file).replace_extension(), kStaleAfterStem, packed);
    add_existing(found, fs::path(file).replace_extension(), kOthersAfterStem, packed);
    return found;
}

Paths stale_sidecars(const fs::path& file) {
    Paths stale;
    if (!has_extension(file, ".tif .tiff .png .jpg .jpeg .r16 .raw")) {
        return stale;
    }
    // A link can be opened by either name.
    for (const fs::path& name : {file, weakly_canonical_path(file)}) {
        std::ranges::move(own_sidecars(name), std::back_inserter(stale));
        Paths shared;
        add_existing(shared, fs::path(name).replace_extension(), kStaleAfterStem);
        std::erase_if(shared, std::not_fn(describes_raster));
        if (!shared.empty() && !has_namesake(name)) {
            std::ranges::move(shared, std::back_inserter(stale));
        }
    }
    return stale;
}

bool is_sidecar_name(const fs::path& file, std::string_view name) {
    const std::string ending =
        lower_case(std::string(name.substr(std::min(file.stem().string().size(), name.size()))));
    const std::string extension = lower_case(file.extension().string());
    const auto among = [](std::string_view endings, std::string_view one) {
        return std::ranges::count(split(endings, " "), one) > 0;
    };
    return name.starts_with(file.stem().string()) &&
           (among(world_file_endings(file), ending) || among(kStaleAfterStem, ending) ||
            among(kOthersAfterStem, ending) || ending == extension + ".hdr" ||
            (ending.starts_with(extension) && among(kAfterName, ending.substr(extension.size()))));
}

void write_raster_file(const fs::path& file, std::string_view bytes, std::string_view aux_xml) {
    std::list<OutputFile> outputs;
    outputs.emplace_back(file, stale_sidecars(file)).write(bytes);
    if (!aux_xml.empty()) {
        outputs.emplace_back(fs::path(file) += ".aux.xml").write(aux_xml);
    }
    commit_all(outputs);
}

} // namespace relievo
