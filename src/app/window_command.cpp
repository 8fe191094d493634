#include "app/commands.hpp"

#include "app/application.hpp"
#include "raster/input_file.hpp"

namespace relievo {

void run_window(const Call& call) {
    // A mistyped name is better answered in the terminal than by a window, which asks only for a scene's
    // files.
    if (call.scene_file.empty()) {
        std::ranges::for_each(call.files, require_readable);
        std::ranges::for_each(call.scene.sources.texture, require_readable);
    }
    Application(call).run();
}

} // namespace relievo
