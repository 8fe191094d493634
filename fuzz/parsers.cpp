// The first byte of an input chooses a parser. Any of them may throw an Error, and none may do anything else.
#include "core/error.hpp"
#include "io/formats/netcdf/classic_length.hpp"
#include "io/heights/open_dem.hpp"
#include "scene/coordinates.hpp"
#include "scene/local_time.hpp"
#include "scene/options/parse.hpp"
#include "scene/scene_file.hpp"

#include <unistd.h>

#include <fstream>
#include <tuple>

namespace relievo {
namespace {

std::filesystem::path saved(std::string_view bytes, const char* extension) {
    std::filesystem::path file =
        std::filesystem::temp_directory_path() / (std::to_string(getpid()) + extension);
    std::filesystem::remove(file); // A new inode, since the cache knows an archive by it.
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

void read_as_dem(const Paths& files) {
    const OpenedDem dem = open_dem(files, {}, MemoryBudget::of(64), {});
    std::ignore = dem.heights->read(0, full_rect(glm::min(dem.heights->size(), 64)));
}

void parse(char kind, std::string_view text) {
    // For the kinds that take two files.
    const std::string_view first = text.substr(0, text.find('\f'));
    const std::string_view second = text.substr(std::min(first.size() + 1, text.size()));
    switch (kind) {
    case 's':
        std::ignore = scene_text(parse_scene(text, "/"), "/");
        break;
    case 'c':
        std::ignore = parse_coordinates(text);
        break;
    case 'u':
        std::ignore = shown_name(input_path(input_text(input_path(text))));
        std::ignore = area_text(parse_area(text));
        break;
    case 'd':
        std::ignore = time_text(parse_time(text));
        break;
    case 'n':
        std::ignore = classic_netcdf_length(InputFile(saved(text, ".nc")));
        break;
    case 'w':
        saved(second, "w.tas");
        read_as_dem({saved(first, "w.dep")});
        break;
    case 'p':
        saved(second, "p.prj");
        read_as_dem({saved(first, "p.asc")});
        break;
    case 'm':
        read_as_dem({saved(first, "a.csv"), saved(second, "b.csv")});
        break;
    case 'a':
        read_as_dem({saved(text, ".tar")});
        break;
    case 'x':
        read_as_dem({saved(text, ".xml")});
        break;
    default:
        read_as_dem({saved(text, kind == 'r' ? ".raw" : ".txt")});
    }
}

} // namespace
} // namespace relievo

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try {
        relievo::parse(size > 0 ? bytes[0] : 'c',
                       std::string_view(bytes, size).substr(std::min<std::size_t>(size, 1)));
    } catch (const relievo::Error&) {
        return 0;
    }
    return 0;
}
