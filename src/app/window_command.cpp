#include "app/commands.hpp"

#include "app/application.hpp"
#include "raster/input_file.hpp"

#include <malloc.h>

namespace relievo {

void run_window(const Call& call) {
    // A mistyped name is better answered in the terminal than by a window, which asks only for a scene's
    // files.
    if (call.scene_file.empty()) {
        std::ranges::for_each(call.files, require_readable);
        std::ranges::for_each(call.scene.sources.texture, require_readable);
    }
    // Threads come and go with each terrain, and every heap that they are given keeps its own peak.
    mallopt(M_ARENA_MAX, 2); // NOLINT(concurrency-mt-unsafe): there is no other thread yet.
    Application(call).run();
}

} // namespace relievo
