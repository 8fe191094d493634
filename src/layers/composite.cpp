#include "layers/composite.hpp"

#include "layers/layer_colours.hpp"
#include "layers/texel_heights.hpp"

#include <ranges>

namespace relievo {

namespace {

int multiplied(int below, int above) {
    return ((below * above) + 127) / 255;
}

int screened(int below, int above) {
    return below + above - multiplied(below, above);
}

int overlaid(int below, int above) {
    return below < 128 ? multiplied(2 * below, above) : screened((2 * below) - 255, above);
}

/// Replaces the colours of `above` with what they make of `below`.
template <int (*Formula)(int, int)>
void apply_blend(const Image& below, Image& above) {
    std::ranges::transform(below.cells(), above.cells(), above.cells().begin(), [](Rgba under, Rgba over) {
        return Rgba(Formula(under.r, over.r), Formula(under.g, over.g), Formula(under.b, over.b), over.a);
    });
}

void paint_over(Image& below, Image above, const ResolvedLayer& layer) {
    switch (layer.blend) {
    case Blend::Multiply:
        apply_blend<multiplied>(below, above);
        break;
    case Blend::Screen:
        apply_blend<screened>(below, above);
        break;
    case Blend::Overlay:
        apply_blend<overlaid>(below, above);
        break;
    case Blend::Normal:
        break;
    }
    mix_in_linear_light(below.cells(), above.cells(), layer.opacity);
}

bool hides_all_below(const ResolvedLayer& layer, const Image& colours) {
    return layer.blend == Blend::Normal && layer.opacity == 1 &&
           (layer.opaque() ||
            std::ranges::all_of(colours.cells(), [](Rgba colour) { return colour.a == 255; }));
}

} // namespace

Composite composite(const LayerStack& stack, const TexelGrid& texels, const std::stop_token& stop) {
    TexelHeights ground(stack, texels, stop);
    Composite result;
    std::vector<std::pair<const ResolvedLayer*, Image>> translucent; // From the top.
    for (const ResolvedLayer& layer : stack.layers | std::views::reverse) {
        throw_if_stopped(stop);
        try {
            Image colours = layer_colours(layer, texels, ground);
            if (hides_all_below(layer, colours)) {
                result.colours = std::move(colours);
                break;
            }
            translucent.emplace_back(&layer, std::move(colours));
        } catch (const Error& error) {
            if (!layer.image) {
                throw;
            }
            add_failure(result.failures, {layer.image, error.what()});
        }
    }
    if (result.colours.empty()) {
        result.colours = Image(texels.rect.size(), kClay);
    }
    for (auto& [layer, colours] : translucent | std::views::reverse) {
        paint_over(result.colours, std::move(colours), *layer);
    }
    return result;
}

} // namespace relievo
