#include "scene/layers/layer_edits.hpp"
#include "scene/options/option_kinds.hpp"
#include "scene/options/style_keys.hpp"

namespace relievo {

namespace {

/// A file that has the name of a computed layer is given as ./tint.
void add_named_layer(Scene& scene, Text source) {
    if (source.empty()) {
        throw expected(tr("a file or the name of a layer"), source);
    }
    const auto* named = std::ranges::find_if(
        kComputedLayers, [&](const Named<LayerKind>& each) { return says(source, each.key); });
    add_layer(scene.layers, named != kComputedLayers.end() ? Layer{.kind = named->value}
                                                           : Layer{.image = {.files = {input_path(source)}}});
}

void style_top_layer(Scene& scene, Text text) {
    const std::size_t equals = text.find('=');
    if (equals == Text::npos || scene.layers.empty()) {
        throw expected(tr("KEY=VALUE, such as opacity=0.5"), text);
    }
    Layer& layer = scene.layers.back();
    const StyleKey& entry = find_style_key(text.substr(0, equals));
    if (!entry.applies_to(layer.kind)) {
        throw UsageError(tr("{} does not apply to the layer '{}'", entry.key, layer.name()));
    }
    entry.set(layer, text.substr(equals + 1));
    if (layer.is_image() && (entry.key == "ramp" || entry.key == "classes")) { // They suit only values.
        layer.image.import.content = layer.image.import.content.value_or(RasterContent::Values);
    }
}

} // namespace

std::vector<Option> layer_options() {
    return grouped(
        N_("Layers"),
        {{.key = "layer",
          .value_name = "SOURCE",
          .help = tr("Add a layer on top: a raster or vector file, or {}",
                     fmt::join(names_of(choices_of(kComputedLayers)), ", ")),
          .apply = add_named_layer,
          .ordered = true},
         {.key = "style",
          .value_name = "KEY=VALUE",
          .help = tr("For the --layer before it: opacity, blend, ramp, range, classes, "
                     "colour, width, fill, colour-by, labels, preset, snow-line, label, legend or visible"),
          .apply = style_top_layer,
          .ordered = true}});
}

} // namespace relievo
