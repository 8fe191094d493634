#include "app/window_command.hpp"

#include "app/application.hpp"
#include "io/input_file.hpp"
#include "platform/process.hpp"

namespace relievo {

void run_window(const ParsedArguments& arguments) {
    if (const Language* chosen = find_language(Preferences::load().language);
        chosen != nullptr && arguments.language == nullptr) {
        set_language(*chosen);
    }
    // A mistyped name is better answered in the terminal than by a window, which asks only for a scene's
    // files.
    if (arguments.scene_file.empty()) {
        std::ranges::for_each(arguments.files, require_readable);
        for (const Layer& layer : arguments.scene.layers) {
            std::ranges::for_each(layer.image.files, require_readable);
        }
    }
    share_one_heap();
    Application(arguments).run();
}

} // namespace relievo
