// The first byte of an input chooses a parser. Any of them may throw an Error, and none may do anything else.
#include "core/error.hpp"
#include "io/heights/open_dem.hpp"
#include "scene/coordinates.hpp"
#include "scene/scene_file.hpp"

#include <unistd.h>

#include <fstream>
#include <tuple>

namespace relievo {
namespace {

void read_as_dem(std::string_view bytes, const char* extension) {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / (std::to_string(getpid()) + extension);
    std::ofstream(file, std::ios::binary) << bytes;
    const OpenedDem dem = open_dem({file}, {}, MemoryBudget::of(64), {});
    std::ignore = dem.heights->read(0, full_rect(glm::min(dem.heights->size(), 64)));
}

void parse(char kind, std::string_view text) {
    if (kind == 's') {
        const Scene scene = parse_scene(text, "/");
        std::ignore = scene_text(scene, "/");
    } else if (kind == 'c') {
        std::ignore = parse_coordinates(text);
    } else {
        read_as_dem(text, kind == 'r' ? ".raw" : ".txt");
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
