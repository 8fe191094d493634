#include "scene/scene_inputs.hpp"

#include "scene/layers/layer_edits.hpp"

#include <algorithm>

namespace relievo {

Sources sources_of(const Scene& scene) {
    Sources sources{.dem = scene.dem, .vectors = overlays_of(scene.layers), .other_dem = scene.other_dem};
    std::ranges::copy(scene.tools.within, std::back_inserter(sources.vectors));
    std::ranges::copy(scene.tools.cut_file, std::back_inserter(sources.vectors));
    std::ranges::sort(sources.vectors);
    sources.vectors.erase(std::ranges::unique(sources.vectors).begin(), sources.vectors.end());
    for (const Layer& layer : scene.layers) {
        if (layer.is_image() && (!layer.image.files.empty() || scene.dem.files.empty()) &&
            std::ranges::count(sources.images, layer.image) == 0) {
            sources.images.push_back(layer.image);
        }
    }
    return sources;
}

std::vector<Paths*> file_lists(Scene& scene) {
    std::vector lists{&scene.dem.files};
    for (Layer& layer : scene.layers) {
        lists.push_back(&layer.image.files);
    }
    lists.insert(lists.end(), {&scene.other_dem.files, &scene.tools.within, &scene.tools.cut_file});
    return lists;
}

Paths addresses_of(Scene scene) {
    Paths addresses;
    for (const Paths* files : file_lists(scene)) {
        std::ranges::copy_if(*files, std::back_inserter(addresses), is_address);
    }
    return addresses;
}

Paths inputs_of(Scene scene) {
    Paths inputs{scene.dem.import.crs,
                 scene.other_dem.import.crs}; // A coordinate system may be given as a file.
    for (const Layer& layer : scene.layers) {
        inputs.emplace_back(layer.image.import.crs);
    }
    for (const Paths* files : file_lists(scene)) {
        std::ranges::copy(*files, std::back_inserter(inputs));
    }
    return inputs;
}

} // namespace relievo
