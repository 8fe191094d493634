#include "scene/scene_inputs.hpp"

#include <algorithm>

namespace relievo {

Paths inputs_of(const Scene& scene) {
    const Sources& sources = scene.sources;
    Paths inputs = sources.dem;
    std::ranges::copy(sources.texture, std::back_inserter(inputs));
    std::ranges::copy(scene.tools.overlays, std::back_inserter(inputs));
    // A coordinate system may be given as a file.
    inputs.insert(inputs.end(), {sources.dem_import.crs, sources.texture_import.crs});
    return inputs;
}

} // namespace relievo
