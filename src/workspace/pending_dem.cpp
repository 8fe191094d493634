#include "workspace/pending_dem.hpp"

#include "scene/layers/layer_edits.hpp"
#include "scene/scene_inputs.hpp"

namespace relievo {

PendingDem::PendingDem(FileRoles files, const Scene& open, Paths overlays)
    : files_(std::move(files)), overlays_(std::move(overlays)) {
    if (!files_.dem.empty() && files_.images.empty()) {
        carried_ = sources_of(open).images;
        // Online imagery would tell its server where the new DEM is.
        std::erase_if(carried_, [](const ImageInput& image) {
            return image.files.empty() || is_template(image.files.front());
        });
    }
}

Scene PendingDem::applied_to(Scene scene) const {
    if (!as_flagged_) {
        scene.dem.import = files_.import;
        const Layer* texture = find_texture(scene.layers);
        const bool visible = texture == nullptr || texture->visible; // As a look such as Clay has left it.
        std::erase_if(scene.layers, [&](const Layer& layer) {
            return layer.is_image() && std::ranges::count(carried_, layer.image) == 0;
        });
        if (files_.dem.empty() || !files_.images.empty()) {
            while (room_in(scene.layers) <
                   std::min(std::max<std::size_t>(files_.images.size(), 1), kMaxLayers)) {
                scene.layers.pop_back();
            }
            set_texture(scene.layers, {}).visible = visible;
        }
    }
    scene.dem.files = files_.dem;
    scene.dem.import.model = scene.dem.import.model ? scene.dem.import.model : files_.import.model;
    scene.dem.import.area = files_.import.area ? files_.import.area : scene.dem.import.area;
    add_images(scene.layers, files_.images);
    drop_placeholder(scene);
    add_overlays(scene.layers, overlays_);
    return scene;
}

void PendingDem::keep_images_that_suit(const Terrain& open, const Georeference& ground) {
    const Georeference& old = open.dem->georeference;
    if (open.input.files.empty() || (old.size == ground.size && old.origin == ground.origin)) {
        return;
    }
    for (const LoadedImage& image : open.images) {
        if (!image.opened.placed || !ground.located) {
            std::erase(carried_, image.input);
        }
    }
}

void PendingDem::keep_images_that_show(const Terrain& loaded) {
    for (const LoadedImage& image : loaded.images) {
        if (!image.opened.pixels) {
            std::erase(carried_, image.input);
        }
    }
}

} // namespace relievo
