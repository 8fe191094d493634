#include "scene/layers/layer_edits.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <utility>

namespace relievo {

bool can_have_base(const Layers& layers) {
    return layers.size() < kMaxLayers || !layers.front().is_image();
}

Layer& base_layer(Layers& layers) {
    if (layers.empty() || layers.front().is_image()) {
        add_layer(layers, {.kind = LayerKind::Tint});
        std::ranges::rotate(layers, layers.end() - 1);
    }
    return layers.front();
}

const Layer* find_texture(const Layers& layers) {
    const auto found = std::ranges::find_if(layers, &Layer::is_image);
    return found != layers.end() ? &*found : nullptr;
}

Layer* find_texture(Layers& layers) {
    const auto found = std::ranges::find_if(layers, &Layer::is_image);
    return found != layers.end() ? &*found : nullptr;
}

Layer& add_layer(Layers& layers, Layer layer) {
    if (layers.size() >= kMaxLayers) {
        throw UsageError(fmt::format("a scene holds at most {} layers", kMaxLayers));
    }
    return layers.emplace_back(std::move(layer));
}

Layer& set_texture(Layers& layers, Paths files) {
    Layer* texture = find_texture(layers);
    if (texture == nullptr) {
        add_layer(layers, {});
        const auto place = layers.begin() + (layers.size() > 1 ? 1 : 0);
        std::rotate(place, layers.end() - 1, layers.end());
        texture = &*place;
    }
    texture->image.files = std::move(files);
    return *texture;
}

void remove_texture(Layers& layers) {
    if (const auto texture = std::ranges::find_if(layers, &Layer::is_image); texture != layers.end()) {
        layers.erase(texture);
    }
}

void add_images(Layers& layers, const std::vector<Paths>& images) {
    auto place = std::ranges::find_if(
        layers, [](const Layer& layer) { return layer.is_image() && layer.image.files.empty(); });
    Layer model;
    if (place != layers.end() && !images.empty()) {
        model = *place;
        place = layers.erase(place);
    }
    if (layers.size() + images.size() > kMaxLayers && !images.empty()) {
        throw Error(fmt::format("A scene holds at most {} layers.", kMaxLayers));
    }
    for (const Paths& files : images) {
        model.image.files = files;
        place = layers.insert(place, model) + 1;
    }
}

void drop_placeholder(Scene& scene) {
    const auto is_placeholder = [&](const Layer& layer) {
        return layer.is_image() && layer.image.files.empty() && !scene.dem.files.empty();
    };
    const auto found = std::ranges::find_if(scene.layers, is_placeholder);
    if (found == scene.layers.end()) {
        return;
    }
    const TextureImport import = found->image.import;
    const double opacity = found->style.opacity;
    std::erase_if(scene.layers, is_placeholder);
    if (Layer* texture = find_texture(scene.layers)) {
        if (texture->image.import == TextureImport()) {
            texture->image.import = import;
        }
        if (texture->style.opacity == 1) {
            texture->style.opacity = opacity;
        }
    }
}

void set_surface(Scene& scene, LayerKind kind) {
    Layer& base = base_layer(scene.layers);
    const LayerKind shown = kind == LayerKind::Imagery ? LayerKind::Tint : kind;
    if (std::exchange(base.kind, shown) != shown) { // These were about another quantity.
        base.style.range.reset();
        base.style.classes = {};
        base.style.label.clear();
    }
    base.visible = true;
    for (Layer& layer : scene.layers) {
        layer.visible = layer.is_image() ? kind == LayerKind::Imagery : layer.visible;
    }
    scene.look.lighting = kind <= LayerKind::Clay || kind == LayerKind::Materials ? 1 : 0;
}

Sources sources_of(const Scene& scene) {
    Sources sources{.dem = scene.dem};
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
    lists.push_back(&scene.overlays);
    return lists;
}

Paths inputs_of(Scene scene) {
    Paths inputs{scene.dem.import.crs}; // A coordinate system may be given as a file.
    for (const Layer& layer : scene.layers) {
        inputs.emplace_back(layer.image.import.crs);
    }
    for (const Paths* files : file_lists(scene)) {
        std::ranges::copy(*files, std::back_inserter(inputs));
    }
    return inputs;
}

} // namespace relievo
