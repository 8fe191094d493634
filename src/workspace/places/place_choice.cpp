#include "workspace/places/place_choice.hpp"

#include "scene/layers/layer_edits.hpp"

namespace relievo {
namespace {

bool is_online_imagery(const Layer& layer) {
    return layer.is_image() && !layer.image.files.empty() && is_template(layer.image.files.front());
}

} // namespace

PlaceChoice PlaceChoice::of(const Scene& scene, const Catalogue& catalogue) {
    if (!is_place(scene.dem)) {
        return {.elevation = catalogue.choose(OnlineSource::Kind::Elevation, ""),
                .imagery = catalogue.choose(OnlineSource::Kind::Imagery, "")};
    }
    PlaceChoice choice{short_name(scene.dem.files), scene.dem.import.area,
                       catalogue.source_of(scene.dem.files.front()), scene.dem.import.zoom};
    if (const auto layer = std::ranges::find_if(scene.layers, is_online_imagery);
        layer != scene.layers.end()) {
        choice.imagery = catalogue.source_of(layer->image.files.front());
    }
    return choice;
}

FileRoles PlaceChoice::files() const {
    return {.dem = {elevation.file(name)},
            .images = std::vector(imagery ? 1 : 0, Paths{imagery.value_or(elevation).file()}),
            .import = {.area = area, .zoom = is_zoom_template(elevation.address) ? zoom : std::nullopt}};
}

bool PlaceChoice::continues(const Scene& scene) const {
    const std::optional<Bounds>& old = scene.dem.import.area;
    return is_place(scene.dem) && url_of(scene.dem.files.front()) == elevation.address && old && area &&
           old->touches(*area);
}

void PlaceChoice::apply_to(Scene& scene) const {
    const FileRoles chosen = files();
    scene.dem.files = chosen.dem;
    scene.dem.import.area = area;
    scene.dem.import.zoom = chosen.import.zoom;
    const auto layer = std::ranges::find_if(scene.layers, is_online_imagery);
    if (layer != scene.layers.end() && imagery) {
        layer->image.files = chosen.images.front();
    } else if (layer != scene.layers.end()) {
        scene.layers.erase(layer);
    } else if (imagery && find_texture(scene.layers) == nullptr) {
        set_texture(scene.layers, chosen.images.front());
    } else {
        add_images(scene.layers, chosen.images);
    }
}

} // namespace relievo
