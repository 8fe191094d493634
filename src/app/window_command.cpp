#include "app/commands.hpp"

#include "app/application.hpp"
#include "raster/open.hpp"

namespace relievo {

void run_window(const Call& call) {
    // A mistyped name is better answered in the terminal than by a window.
    std::ranges::for_each(call.files, require_readable);
    if (!call.scene.sources.texture.empty()) {
        require_readable(call.scene.sources.texture);
    }
    Application(call).run();
}

} // namespace relievo
