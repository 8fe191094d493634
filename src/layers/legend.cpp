#include "layers/legend.hpp"

#include "core/round_step.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "layers/layer_stack.hpp"
#include "layers/quantity.hpp"
#include "layers/surface_marks.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>

#include <ranges>

namespace relievo {

namespace {

/// With as many decimals as `step` needs.
std::string tick_label(double value, double step) {
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    return decimals == 0 ? with_thousands(std::llround(value))
                         : fmt::format("{:.{}f}", value + 0.0, decimals);
}

// In the next two, `unit` is the size of the unit shown.

void add_smooth_bar(Legend::Scale& key, const ColourScale& scale, double unit) {
    constexpr int kBands = 256;
    for (int i = 0; i < kBands; ++i) {
        key.colours.push_back(scale.at(std::lerp(scale.low, scale.high, i / (kBands - 1.0))));
    }
    const double low = scale.low / unit;
    const double span = (scale.high / unit) - low;
    const double step = round_step(span / 3);
    const double first = std::ceil((low / step) - 1e-9);
    for (int i = 0; (first + i) * step <= low + span + (1e-9 * step); ++i) {
        const double value = (first + i) * step;
        key.ticks.push_back({(value - low) / span, tick_label(value, step)});
    }
}

void add_classed_bar(Legend::Scale& key, const ColourScale& scale, double unit) {
    constexpr std::size_t kMaxTicks = 10;
    const std::size_t classes = scale.breaks.size() + 1;
    for (std::size_t i = 0; i < classes; ++i) {
        key.colours.push_back(scale.class_colour(i));
    }
    for (std::size_t i = 1; i<classes; i += classes> kMaxTicks ? 2 : 1) {
        const double value = scale.breaks[i - 1] / unit;
        key.ticks.push_back({static_cast<double>(i) / static_cast<double>(classes),
                             std::abs(value) >= 1000 ? tick_label(value, 1) : fmt::format("{:.4g}", value)});
    }
}

constexpr std::size_t kMaxLabelBytes = 32;

/// False if the layer shows no quantity, or there is no more room.
bool add_scale(Legend& legend, const Layer& layer, const Terrain& terrain, const Scene& scene) {
    constexpr std::size_t kMaxScales = 4; // More would cover the picture.
    constexpr std::size_t kMaxTitleBytes = 24;
    const auto quantity = quantity_of(layer, terrain, scene.look, scene.comparison);
    if (!quantity || legend.scales.size() == kMaxScales) {
        return false;
    }
    Legend::Scale& key = legend.scales.emplace_back(
        Legend::Scale{layer.style.label.empty() ? first_line(quantity->title, kMaxTitleBytes)
                                                : first_line(layer.style.label, kMaxLabelBytes),
                      first_line(quantity->unit, kMaxTitleBytes)});
    (quantity->scale.breaks.empty() ? add_smooth_bar : add_classed_bar)(key, quantity->scale,
                                                                        quantity->unit_size);
    if (layer.kind == LayerKind::Aspect) {
        key.ticks = {{0, tr("N")}, {0.25, tr("E")}, {0.5, tr("S")}, {0.75, tr("W")}, {1, tr("N")}};
    }
    return true;
}

/// Under a heading, with `swatch_of(i)` for the first of the `count`.
void add_classes(Legend& legend, const std::string& heading, std::size_t count, const auto& swatch_of) {
    constexpr std::size_t kMaxListed = 20;
    legend.swatches.push_back({.label = first_line(heading, kMaxLabelBytes), .heading = true});
    for (std::size_t i = 0; i < std::min(count, kMaxListed); ++i) {
        Legend::Swatch& swatch = legend.swatches.emplace_back(swatch_of(i));
        swatch.label = first_line(swatch.label, kMaxLabelBytes);
    }
    if (count > kMaxListed) {
        legend.swatches.push_back({.label = tr("and {} more", count - kMaxListed), .heading = true});
    }
    legend.swatches.back().ends_group = true;
}

void add_raster_classes(Legend& legend, const std::string& name, std::vector<DataRaster::Class> classes) {
    std::erase_if(classes, [](const DataRaster::Class& each) { return each.colour.a == 0; });
    add_classes(legend, name, classes.size(), [&](std::size_t i) {
        return Legend::Swatch{classes[i].colour,
                              classes[i].name.empty() ? fmt::format("{}", classes[i].code) : classes[i].name};
    });
}

/// Their lines lie over all the other layers.
void add_vector_keys(Legend& legend, const Terrain& terrain, const Scene& scene) {
    for (const Layer& layer : scene.layers | std::views::reverse) {
        const auto paint = layer.is_vector() && layer.visible && layer.style.legend
                               ? VectorPaint::of(layer, terrain, vectors_under(layer, scene.layers))
                               : std::nullopt;
        if (!paint || add_scale(legend, layer, terrain, scene)) {
            continue;
        }
        if (const Field* field = paint->by; field != nullptr && !paint->scale) {
            add_classes(legend, layer.style.label.empty() ? field->name : layer.name(), field->values.size(),
                        [&](std::size_t i) { return Legend::Swatch{category_colour(i), field->values[i]}; });
            if (const auto missing = std::ranges::find(field->of_feature, Field::kMissing);
                missing != field->of_feature.end()) {
                legend.swatches.push_back(
                    {paint->stroke_of(missing - field->of_feature.begin()), tr("No value")});
                std::swap(legend.swatches.back().ends_group, legend.swatches.rbegin()[1].ends_group);
            }
        } else {
            legend.swatches.push_back(
                {{glm::u8vec3(paint->stroke_of(0)), 255}, first_line(layer.name(), kMaxLabelBytes)});
        }
    }
}

Rgba swatch_colour(const ShownLayer& shown) {
    if (shown.image != nullptr) {
        return {glm::u8vec3(shown.image->mean), 255};
    }
    const auto& colour = shown.layer->style.colour;
    const Rgba clay = colour ? to_bytes(*colour) : kClay;
    return shown.layer->kind == LayerKind::Clay ? clay : Rgba(128, 128, 128, 255);
}

void add_layer_keys(Legend& legend, const Terrain& terrain, const Scene& scene) {
    std::vector<ShownLayer> layers = shown_layers(terrain, scene.layers, scene.comparison);
    std::erase_if(layers,
                  [](const ShownLayer& shown) { return !shown.prominent() || shown.layer->is_vector(); });
    // One image, with the tint where it does not reach, needs no key of its own either.
    const bool backdrop = layers.size() == 2 && layers[0].layer->kind == LayerKind::Tint &&
                          layers[1].image != nullptr && layers[1].layer->style.opacity == 1 &&
                          layers[1].layer->style.blend == Blend::Normal;
    const bool alone = layers.size() == 1 || backdrop;

    for (const ShownLayer& shown : layers | std::views::reverse) {
        const Layer& layer = *shown.layer;
        if (!layer.style.legend || add_scale(legend, layer, terrain, scene)) {
            continue;
        }
        if (const auto data = shown.image != nullptr ? shown.image->data() : nullptr;
            data && data->has_classes()) {
            add_raster_classes(legend, layer.name(), data->description().classes);
        } else if (layer.kind == LayerKind::Materials) {
            for (const auto& [label, colour] : Materials::of(layer.style, *terrain.dem).key()) {
                legend.swatches.push_back({colour, label});
            }
        } else if (!alone || !layer.style.label.empty()) {
            const auto quantity = quantity_of(layer, terrain, scene.look, scene.comparison);
            legend.swatches.push_back(
                {quantity ? quantity->scale.at((quantity->scale.low + quantity->scale.high) / 2)
                          : swatch_colour(shown),
                 first_line(layer.name(), kMaxLabelBytes)});
        }
    }
}

void add_viewshed_key(Legend& legend, int observers) {
    constexpr int kMaxSteps = 6;
    const int steps = std::min(observers, kMaxSteps);
    for (int step = steps - 1; step >= 0; --step) {
        const int count = 1 + (step * (observers - 1) / std::max(steps - 1, 1));
        legend.swatches.push_back(
            {highlight_colour(count, observers), observers > 1 ? tr("Seen by {}", count) : tr("Visible")});
    }
    legend.swatches.push_back({highlight_colour(0, observers), tr("Not visible")});
}

} // namespace

Legend legend_of(const Terrain& terrain, const Scene& scene, const Annotations& annotations) {
    const Dem& dem = *terrain.dem;
    const Look& look = scene.look;
    const Unit unit = height_unit(dem, look.units);
    Legend legend;
    if (annotations.highlight) {
        add_viewshed_key(legend, annotations.observers);
    }
    if (look.water_level && *look.water_level >= dem.pyramid->stats().range.low) {
        legend.swatches.push_back(
            {water_colour(), tr("Water, {:.5g}{}", *look.water_level / unit.size, unit.symbol)});
    }
    add_vector_keys(legend, terrain, scene);
    add_layer_keys(legend, terrain, scene);
    if (const auto interval = contour_interval(dem, look)) {
        legend.contour_interval = fmt::format("{:g}{}", *interval / unit.size, unit.symbol);
    }
    return legend;
}

} // namespace relievo
