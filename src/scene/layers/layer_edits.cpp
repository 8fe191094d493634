#include "scene/layers/layer_edits.hpp"

#include "core/error.hpp"

#include <utility>

namespace relievo {

std::size_t room_in(const Layers& layers) {
    return kMaxLayers - (layers.size() - std::ranges::count_if(layers, &Layer::is_vector));
}

bool can_have_base(const Layers& layers) {
    return room_in(layers) > 0 || layers.front().is_computed();
}

Layer& base_layer(Layers& layers) {
    if (layers.empty() || !layers.front().is_computed()) {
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
    if (room_in(layers) == 0 && !layer.is_vector()) {
        throw UsageError(tr("a scene holds at most {} layers", kMaxLayers));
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
    if (images.size() > room_in(layers)) {
        throw Error(tr("A scene holds at most {} layers.", kMaxLayers));
    }
    for (const Paths& files : images) {
        model.image.files = files;
        place = layers.insert(place, model) + 1;
    }
}

void add_overlays(Layers& layers, const Paths& files) {
    for (const std::filesystem::path& file : files) {
        if (std::ranges::count(overlays_of(layers), file) == 0) {
            layers.push_back({.kind = LayerKind::Vector, .image = {{file}}});
        }
    }
}

Paths overlays_of(const Layers& layers) {
    Paths files;
    for (const Layer& layer : layers) {
        if (layer.is_vector()) {
            files.push_back(layer.image.files.at(0));
        }
    }
    return files;
}

void add_difference(Layers& layers) {
    if (std::ranges::count(layers, LayerKind::Difference, &Layer::kind) == 0 && room_in(layers) > 0) {
        layers.insert(std::ranges::find_if(layers, &Layer::is_vector), {.kind = LayerKind::Difference});
    }
}

void compare_with(Scene& scene, DemInput other) {
    scene.other_dem = std::move(other);
    scene.comparison = {};
    scene.tools.against = Reference::OtherDem;
    add_difference(scene.layers);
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

} // namespace relievo
