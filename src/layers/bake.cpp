#include "layers/bake.hpp"

#include "analysis/flood.hpp"
#include "core/tasks/parallel.hpp"
#include "layers/composite.hpp"
#include "layers/surface_marks.hpp"
#include "layers/texel_heights.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/ground_metric.hpp"

#include <ranges>

namespace relievo {

namespace {

glm::ivec2 baked_size(const Terrain& terrain, const Scene& scene, const Bounds& uv_bounds) {
    glm::dvec2 pixels(0); // Over the whole terrain.
    const auto offer = [&](glm::dvec2 size) {
        pixels = size.x * size.y > pixels.x * pixels.y ? size : pixels;
    };
    bool computed = scene.look.contours || scene.look.water_level;
    for (const ShownLayer& shown : shown_layers(terrain, scene.layers, scene.comparison)) {
        if (shown.image != nullptr && shown.exposure > 0) {
            const ImageSource& image = *shown.image->opened.pixels;
            offer(glm::dvec2(image.size()) / image.extent().size());
        }
        computed |= (shown.image == nullptr || shown.image->data()) && shown.prominent();
    }
    const bool images = pixels.x > 0;
    computed |= !images;
    if (computed) {
        offer(terrain.dem->size - 1);
    }

    // Computed colours need more pixels than a small DEM has cells, or coasts and contours would blur.
    const double fineness = scene.quality == Quality::Best ? 2 : 1;
    const double min_side = computed ? 1024 * fineness : 0;
    const double max_side = (images ? 4096 : 2048) * fineness;
    const glm::dvec2 native = uv_bounds.size() * pixels;
    const double longer = std::max(native.x, native.y);
    return glm::max(glm::ivec2(glm::round(native * std::clamp(longer, min_side, max_side) / longer)), 1);
}

Image in_blocks(const Bounds& uv_bounds, glm::ivec2 size, const Progress& progress,
                const std::function<Image(const TexelGrid&)>& paint) {
    auto image = Image::unfilled(size);
    const std::vector<CellRect> blocks = blocks_of(full_rect(size), {256, 256});
    parallel_for(static_cast<int>(blocks.size()), [&](int i) {
        progress.report(i / static_cast<double>(blocks.size()));
        TexelGrid texels = TexelGrid::over(uv_bounds, size);
        texels.rect = blocks[i];
        image.paste(paint(texels), full_rect(blocks[i].size()), blocks[i].begin);
    });
    return image;
}

/// Where water may stand, if that is not everywhere.
std::optional<CellMask> wet_mask(const Terrain& terrain, const Scene& scene, const Placement& placement,
                                 const Progress& progress) {
    if (!scene.look.water_level || !scene.tools.flood_from) {
        return std::nullopt;
    }
    return flood(GroundMetric(terrain.dem, placement), *scene.look.water_level, scene.tools.flood_from,
                 MemoryBudget::of(scene.memory_mib).mask, progress)
        .wet;
}

} // namespace

Image bake_colours(const Terrain& terrain, const Scene& scene, const Bounds& uv_bounds,
                   std::optional<glm::ivec2> size, const Progress& progress) {
    require_loaded(terrain, scene.layers);
    const Placement placement = place(*terrain.dem, scene.relief);
    const LayerStack stack =
        stack_of(terrain, scene.layers, scene.look, placement, terrain.dem->pyramid, scene.comparison);
    const std::optional<CellMask> wet = wet_mask(terrain, scene, placement, progress.silent());

    return in_blocks(uv_bounds, size.value_or(baked_size(terrain, scene, uv_bounds)), progress,
                     [&](const TexelGrid& texels) {
                         Composite block = composite(stack, texels, progress.stop_token());
                         throw_if_any(block.failures);
                         if (scene.look.contours || scene.look.water_level) {
                             TexelHeights ground(
                                 stack,
                                 {texels.corner, texels.spacing, {texels.rect.begin, texels.rect.end + 1}});
                             paint_marks(block.colours, texels, ground.heights(), *terrain.dem, scene.look,
                                         wet ? &*wet : nullptr);
                         }
                         return block.colours;
                     });
}

const Layer* find_materials(const Layers& layers) {
    const auto from_top = layers | std::views::reverse;
    const auto found = std::ranges::find_if(
        from_top, [](const Layer& layer) { return layer.kind == LayerKind::Materials && layer.visible; });
    return found != from_top.end() ? &*found : nullptr;
}

Image bake_weights(const Terrain& terrain, const Layer& materials, const Bounds& uv_bounds, glm::ivec2 size,
                   const Progress& progress) {
    const LayerStack stack =
        stack_of(terrain, {materials}, {}, place(*terrain.dem, {}), terrain.dem->pyramid);
    const Materials decided = Materials::of(materials.style, *terrain.dem);
    return in_blocks(uv_bounds, size, progress, [&](const TexelGrid& texels) {
        TexelHeights ground(stack, texels, progress.stop_token());
        return decided.paint(texels, ground, true);
    });
}

} // namespace relievo
