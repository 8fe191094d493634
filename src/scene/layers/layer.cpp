#include "scene/layers/layer.hpp"

#include "core/translation.hpp"

namespace relievo {

std::string Layer::name() const {
    if (!style.label.empty()) {
        return style.label;
    }
    if (!is_computed()) {
        return image.files.empty() ? tr("Sample texture") : short_name(image.files);
    }
    return tr(std::ranges::find(kComputedLayers, kind, &Named<LayerKind>::value)->label);
}

Layers default_layers() {
    return {{.kind = LayerKind::Tint}, {.kind = LayerKind::Imagery}};
}

} // namespace relievo
