#include "layers/layer_colours.hpp"

#include "io/images/resample_image.hpp"

#include <glm/trigonometric.hpp>

namespace relievo {

namespace {

/// `measure` of the true or drawn slope at each texel.
Grid<float> of_slopes(const ResolvedLayer& layer, TexelHeights& ground, const auto& measure) {
    const Grid<glm::vec2>& gradients = ground.gradients();
    auto values = Grid<float>::unfilled(gradients.size());
    std::ranges::transform(
        gradients.cells(), values.cells().begin(),
        [&, scale = layer.vertical_scale](glm::vec2 gradient) { return measure(gradient * scale); });
    return values;
}

/// Four lights 45 degrees apart, each weighted by how squarely it crosses the slope. Mark, "Multidirectional,
/// oblique-weighted, shaded-relief image of the Island of Hawaii". The third is the sun.
Image hillshade_colours(const ResolvedLayer& layer, TexelHeights& ground) {
    const auto light = [&](double turn) { return glm::vec3(direction(layer.sun.x + turn, layer.sun.y)); };
    const std::array lights{light(-90), light(-45), light(0), light(45)};
    return layer.scale.paint(of_slopes(layer, ground, [lights](glm::vec2 slope) {
        float sum = 0;
        float weights = 0;
        for (const glm::vec3& sun : lights) {
            const float along = (slope.x * sun.x) + (slope.y * sun.z);
            const float weight = (along * along) + 1e-12F;
            sum += weight * valid_max(0, sun.y - along);
            weights += weight;
        }
        return sum / (weights * std::sqrt(1 + glm::dot(slope, slope)));
    }));
}

Image slope_colours(const ResolvedLayer& layer, TexelHeights& ground) {
    return layer.scale.paint(of_slopes(
        layer, ground, [](glm::vec2 slope) { return glm::degrees(std::atan(glm::length(slope))); }));
}

/// Ground that is nearly level faces nowhere, and fades to grey.
Image aspect_colours(const ResolvedLayer& layer, TexelHeights& ground) {
    constexpr float kLevelSlope = 0.02F;
    Image colours = layer.scale.paint(of_slopes(
        layer, ground, [](glm::vec2 slope) { return glm::degrees(std::atan2(slope.x, -slope.y)) + 180; }));
    std::ranges::transform(colours.cells(), ground.gradients().cells(), colours.cells().begin(),
                           [&](Rgba colour, glm::vec2 gradient) {
                               const float steepness =
                                   valid_min(kLevelSlope, glm::length(gradient * layer.vertical_scale));
                               return Rgba(glm::mix(glm::vec4(kLevelGround), glm::vec4(colour),
                                                    glm::smoothstep(0.0F, kLevelSlope, steepness)) +
                                           0.5F);
                           });
    return colours;
}

/// Transparent where a value is void, or nearer to zero than `threshold`.
Image value_colours(const ColourScale& scale, Grid<float> values, double threshold = 0) {
    std::vector<bool> shown;
    for (float& value : values.cells()) {
        shown.push_back(std::abs(value) >= threshold);
        value = is_void(value) ? 0 : value;
    }
    Image colours = scale.paint(values);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        colours.cells()[i].a = shown[i] ? 255 : 0;
    }
    return colours;
}

Image raster_colours(const ResolvedLayer& layer, const TexelGrid& texels) {
    if (!layer.data) {
        return resample_image(*layer.image, texels);
    }
    return layer.data->has_classes() ? layer.data->colours(texels)
                                     : value_colours(layer.scale, layer.data->values(texels));
}

} // namespace

Image layer_colours(const ResolvedLayer& layer, const TexelGrid& texels, TexelHeights& ground) {
    switch (layer.kind) {
    case LayerKind::Imagery:
        return raster_colours(layer, texels);
    case LayerKind::Tint:
        return layer.scale.paint(ground.heights());
    case LayerKind::Hillshade:
        return hillshade_colours(layer, ground);
    case LayerKind::Slope:
        return slope_colours(layer, ground);
    case LayerKind::Aspect:
        return aspect_colours(layer, ground);
    case LayerKind::SkyView:
        return layer.scale.paint(ground.sky_view(layer.vertical_scale));
    case LayerKind::Materials:
        return layer.materials.paint(texels, ground);
    case LayerKind::SunHours:
        return layer.scale.paint(ground.sun_hours(layer.day.value(), layer.vertical_scale));
    case LayerKind::Difference:
        return value_colours(
            layer.scale,
            layer.pair->difference(SampleGrid::of(texels, layer.pair->before().size), layer.comparison.shift),
            layer.comparison.threshold);
    case LayerKind::Vector:
        return layer.vectors.paint(texels);
    case LayerKind::Clay:
        break;
    }
    return {texels.rect.size(), layer.colour};
}

} // namespace relievo
