#include "layers/layer_stack.hpp"

#include "core/translation.hpp"
#include "layers/quantity.hpp"
#include "terrain/lod/texture_tiles.hpp"

#include <ranges>

namespace relievo {

namespace {

/// What a stack is made from.
struct StackInputs {
    const Terrain& terrain;
    const Layers& layers;
    const Look& look;
    const Placement& placement;
    const Comparison& comparison;
};

ResolvedLayer resolve(const ShownLayer& shown, const StackInputs& inputs) {
    const auto& [terrain, layers, look, placement, comparison] = inputs;
    const Layer& layer = *shown.layer;
    const Dem& dem = *terrain.dem;
    ResolvedLayer resolved{layer.kind, static_cast<float>(layer.style.opacity), layer.style.blend};
    if (const auto quantity = quantity_of(layer, terrain, look, comparison)) {
        resolved.scale = quantity->scale;
    }
    switch (layer.kind) {
    case LayerKind::Imagery:
        resolved.image = shown.image->opened.pixels;
        resolved.data = shown.image->data();
        break;
    case LayerKind::Clay:
        resolved.colour = layer.style.colour ? to_bytes(*layer.style.colour) : kClay;
        break;
    case LayerKind::Materials:
        resolved.materials = Materials::of(layer.style, dem);
        break;
    case LayerKind::Hillshade: {
        const Look lit = with_real_sun(look, dem);
        resolved.scale = scale_of(layer, dem);
        resolved.vertical_scale = clamp_to_float(placement.scale / placement.size());
        resolved.sun = {lit.sun_azimuth, lit.sun_altitude};
        break;
    }
    case LayerKind::Difference:
        resolved.pair = terrain.pair.value;
        resolved.comparison = {comparison.threshold, comparison.shift};
        break;
    case LayerKind::Vector:
        resolved.vectors = VectorPaint::of(layer, terrain, vectors_under(layer, layers)).value();
        break;
    case LayerKind::SunHours:
        resolved.day = sun_of_day(dem, look);
        [[fallthrough]];
    case LayerKind::Slope:
    case LayerKind::Aspect:
    case LayerKind::SkyView:
        resolved.vertical_scale = clamp_to_float(placement.measuring_scale() / placement.size());
        break;
    case LayerKind::Tint:
        break;
    }
    return resolved;
}

/// The texels to a cell that a layer other than a picture needs. The GPU interpolates between texels'
/// colours, where the values should be interpolated instead, so the faster its colour changes the more it
/// needs.
double density_for(const ResolvedLayer& layer, glm::ivec2 cells) {
    constexpr double kForEdges = 16; // A coast, or the border of a class.
    constexpr double kForSlopes = 4;
    constexpr int kMinTexelsAcross = 2048; // One cell of a small DEM can span much of a ramp.
    const double smooth =
        std::bit_ceil(static_cast<unsigned>(divide_up(kMinTexelsAcross, std::max(cells.x, cells.y))));
    if (layer.data) {
        const glm::dvec2 own = layer.data->density();
        return std::max(smooth,
                        std::max(own.x, own.y) *
                            (layer.data->has_classes() || !layer.scale.breaks.empty() ? kForEdges : 2));
    }
    if (layer.pair) {
        return std::max(smooth, std::max(layer.pair->density(), 1.0) * kForSlopes);
    }
    if (layer.kind == LayerKind::Vector) {
        return std::max(smooth, kForEdges);
    }
    if (layer.kind == LayerKind::Materials) {
        return std::max(smooth, 2 * kForSlopes);
    }
    if (layer.scale.table->hinged || !layer.scale.breaks.empty()) {
        return std::max(smooth, kForEdges);
    }
    return layer.kind == LayerKind::Tint || layer.kind == LayerKind::SkyView ||
                   layer.kind == LayerKind::SunHours
               ? smooth
               : std::max(smooth, kForSlopes);
}

/// On the pixels of the finest image, so that they are copied and not resampled. They are subdivided if
/// another layer needs more.
DrapeLayout layout_for(std::span<const ResolvedLayer> layers, std::span<const ShownLayer> shown,
                       glm::ivec2 cells) {
    const glm::dvec2 last(cells - 1);
    DrapeLayout layout{.cells = cells, .density = glm::dvec2(0)};
    double needed = 0;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (const auto& image = layers[i].image; image && !layers[i].data && shown[i].exposure > 0) {
            const glm::dvec2 density = glm::dvec2(image->size()) / (image->extent().size() * last);
            if (density.x * density.y > layout.density.x * layout.density.y) {
                layout = {cells, density, image->extent().low * last};
            }
        } else if (layers[i].kind != LayerKind::Clay && shown[i].exposure > 0) {
            needed = std::max(needed, shown[i].prominent() ? density_for(layers[i], cells) : 0.75);
        }
    }
    if (!layout.corner) {
        layout.density = glm::dvec2(needed > 0 ? std::max(needed, 1.0) : kApron / std::max(last.x, last.y));
    }
    constexpr double kMaxTexelsAcross = 1 << 28; // Texels are counted in ints.
    for (const int axis : {0, 1}) {
        while (layout.density[axis] < needed && layout.density[axis] * last[axis] < kMaxTexelsAcross) {
            layout.density[axis] *= 2;
        }
    }
    return layout;
}

/// By enough to change a slope of 45 degrees by a tenth of one.
bool vary(const Grid<glm::dvec2>& sizes) {
    return !sizes.empty() &&
           std::ranges::any_of(std::array{sizes.cells().front(), sizes.cells().back()}, [&](glm::dvec2 size) {
               return glm::distance(size / sizes[sizes.size() / 2], glm::dvec2(1)) > 0.003;
           });
}

/// How much of the ground an image hides, from 0 to 1.
double coverage(const LoadedImage& image, const Dem& dem) {
    const double of_extent = image.mean.a / 255.0;
    // An image that was cut to the DEM's outline is transparent only where there is no ground.
    return image.surround.suits(dem.summary) ? std::min(of_extent / dem.pyramid->stats().valid_fraction, 1.0)
                                             : of_extent;
}

/// The same for any layer. Empty if it has nothing to show.
std::optional<double> coverage(const Layer& layer, const Terrain& terrain, const Comparison& comparison) {
    switch (layer.kind) {
    case LayerKind::Imagery: {
        const LoadedImage* image = terrain.image_of(layer);
        return image != nullptr && image->opened.pixels ? std::optional(coverage(*image, *terrain.dem))
                                                        : std::nullopt;
    }
    case LayerKind::Vector: {
        const auto paint = VectorPaint::of(layer, terrain, 0);
        return paint && paint->fills() ? std::optional(0.0) : std::nullopt;
    }
    case LayerKind::Difference: {
        const auto& pair = terrain.pair.value;
        return pair ? std::optional(pair->summary().covered * (comparison.threshold > 0 ? 0.5 : 0.99))
                    : std::nullopt;
    }
    default:
        return missing_source(layer, terrain).empty() ? std::optional(1.0) : std::nullopt;
    }
}

} // namespace

std::vector<ShownLayer> shown_layers(const Terrain& terrain, const Layers& layers,
                                     const Comparison& comparison) {
    std::vector<ShownLayer> shown;
    double exposure = 1;
    for (const Layer& layer : layers | std::views::reverse) {
        const auto covered =
            layer.visible && layer.style.opacity > 0 ? coverage(layer, terrain, comparison) : std::nullopt;
        if (!covered) {
            continue;
        }
        shown.insert(shown.begin(), {&layer, terrain.image_of(layer), exposure});
        const double cover = *covered * (layer.style.blend == Blend::Normal ? layer.style.opacity : 0);
        exposure *= 1 - cover;
        if (cover == 1 && !layer.is_image()) { // An image may have holes too small for its mean to show.
            break;
        }
    }
    return shown;
}

std::string missing_source(const Layer& layer, const Terrain& terrain) {
    switch (layer.kind) {
    case LayerKind::Vector:
        return vector_problem(layer, terrain);
    case LayerKind::Difference:
        return terrain.pair.input.files.empty() ? tr("A difference needs a second DEM to compare with.")
                                                : terrain.pair.error;
    case LayerKind::SunHours:
        return terrain.dem->site() ? "" : std::string(kNoSite);
    default:
        return "";
    }
}

void require_loaded(const Terrain& terrain, const Layers& layers) {
    if (terrain.dem->preview()) {
        throw Error(tr("The DEM is still being read. Save again once it is open."));
    }
    if (terrain.pair.loading || std::ranges::any_of(terrain.vectors, &LoadedVectors::loading)) {
        throw Error(tr("A file is still being read. Save again once it is open."));
    }
    for (const Layer& layer : layers) {
        // A vector file that misses the DEM leaves nothing out.
        if (const std::string missing = missing_source(layer, terrain);
            layer.visible && layer.is_computed() && !missing.empty()) {
            throw Error(missing);
        }
        if (!layer.visible || !layer.is_image() || layer.image.files.empty()) {
            continue;
        }
        const LoadedImage* image = terrain.image_of(layer);
        if (image == nullptr || image->loading) {
            throw Error(tr("The layer {} is still being read. Save again once it is open.", layer.name()));
        }
        if (!image->error.empty()) {
            throw Error(
                tr("The layer {} could not be read. Hide or remove it, and save again.", layer.name()));
        }
    }
}

LayerStack stack_of(const Terrain& terrain, const Layers& layers, const Look& look,
                    const Placement& placement, std::shared_ptr<const Pyramid> heights,
                    const Comparison& comparison) {
    LayerStack stack{.heights = std::move(heights), .extent = placement.extent / placement.size()};
    if (const Grid<glm::dvec2>& sizes = terrain.dem->cell_sizes; placement.true_scale && vary(sizes)) {
        stack.cell_sizes = {terrain.dem, &sizes};
    }
    const std::vector<ShownLayer> shown = shown_layers(terrain, layers, comparison);
    for (const ShownLayer& each : shown) {
        stack.layers.push_back(resolve(each, {terrain, layers, look, placement, comparison}));
    }
    // Where a photograph stops just short of the terrain's edge, a strip of tint would look like a fault.
    if (shown.size() > 1 && shown[0].layer->kind == LayerKind::Tint &&
        shown[0].layer->style == LayerStyle() && !shown[0].prominent() && shown[1].image != nullptr &&
        shown[1].image->surround.suits(terrain.dem->summary) && stack.layers[1].opacity == 1 &&
        stack.layers[1].blend == Blend::Normal) {
        stack.layers[0] = {.kind = LayerKind::Imagery, .image = shown[1].image->surround.colours};
    }
    stack.layout = layout_for(stack.layers, shown, stack.heights->size());
    return stack;
}

} // namespace relievo
