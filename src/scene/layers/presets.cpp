#include "scene/layers/presets.hpp"

#include "scene/layers/layer_edits.hpp"

#include <utility>

namespace relievo {

void apply_preset(Scene& scene, const Preset& preset) {
    const Look before = std::exchange(scene.look, preset.look);
    scene.look.water_level = before.water_level;
    scene.look.units = before.units;
    scene.look.wireframe = before.wireframe;
    scene.look.colour_levels = before.colour_levels;

    if (!can_have_base(scene.layers)) {
        return;
    }
    set_surface(scene, preset.surface);
    LayerStyle& style = base_layer(scene.layers).style;
    style = {.ramp = preset.ramp,
             .snow_line = preset.surface == LayerKind::Materials ? style.snow_line : std::nullopt};
    if (Layer* texture = find_texture(scene.layers)) {
        texture->style.opacity = 1;
    }
}

Scene window_defaults() {
    Scene scene;
    scene.look = kPresets.front().value.look;
    scene.relief.vertical = {VerticalScale::Form::Auto};
    return scene;
}

bool has_preset(const Scene& scene, const Preset& preset) {
    Scene restyled;
    restyled.layers = scene.layers;
    restyled.look = scene.look;
    apply_preset(restyled, preset);
    return restyled.look == scene.look && restyled.layers == scene.layers;
}

} // namespace relievo
