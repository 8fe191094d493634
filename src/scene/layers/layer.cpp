#include "scene/layers/layer.hpp"

namespace relievo {

std::string Layer::name() const {
    if (!style.label.empty()) {
        return style.label;
    }
    if (!is_computed()) {
        return image.files.empty() ? "Sample texture" : short_name(image.files);
    }
    return std::ranges::find(kComputedLayers, kind, &Named<LayerKind>::value)->label;
}

Layers default_layers() {
    return {{.kind = LayerKind::Tint}, {.kind = LayerKind::Imagery}};
}

} // namespace relievo
