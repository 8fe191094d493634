#include "layers/thumbnail.hpp"

#include "layers/layer_colours.hpp"
#include "layers/texel_heights.hpp"

namespace relievo {

std::optional<ThumbnailQuery> ThumbnailQuery::of(const Terrain& terrain, const Scene& scene,
                                                 const Layer& shown, const Placement& placement) {
    Layer layer = shown;
    layer.visible = true;
    layer.style.opacity = 1;
    layer.style.blend = Blend::Normal;
    LayerStack alone =
        stack_of(terrain, {layer}, scene.look, placement, terrain.dem->pyramid, scene.comparison);
    if (layer.is_vector() && !alone.layers.empty()) {
        alone.layers.front().vectors =
            VectorPaint::of(shown, terrain, vectors_under(shown, scene.layers)).value();
    }
    return alone.layers.empty() ? std::nullopt : std::optional(ThumbnailQuery{std::move(alone)});
}

Image ThumbnailQuery::run(const Progress& progress) const {
    const glm::ivec2 size = glm::max(glm::ivec2(stack.extent * float{kLongerSide}), kLongerSide / 4);
    const TexelGrid texels = TexelGrid::over({glm::dvec2(0), glm::dvec2(1)}, size);
    TexelHeights ground(stack, texels, progress.stop_token());
    return layer_colours(stack.layers.front(), texels, ground);
}

} // namespace relievo
