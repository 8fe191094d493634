#include "layers/readings.hpp"

#include "analysis/products.hpp"
#include "scene/options/parse.hpp"

#include <ranges>

namespace relievo {
namespace {

LayerReading read_raster(const LoadedImage& image, CellPoint cell, glm::ivec2 cells) {
    if (const auto data = image.data()) {
        const float value = data->value_at(cell);
        const DataRaster::Class* found = data->class_of(value);
        const std::string& words = found != nullptr ? found->name : data->description().unit;
        return {.value = value, .text = is_void(value) ? "" : words};
    }
    const ImageSource& pixels = *image.opened.pixels;
    const glm::dvec2 fraction = (to_uv(cell, cells) - pixels.extent().low) / pixels.extent().size();
    const glm::ivec2 pixel =
        glm::clamp(glm::ivec2(fraction * glm::dvec2(pixels.size())), glm::ivec2(0), pixels.size() - 1);
    const Rgba colour = pixels.read(0, {pixel, pixel + 1})(0, 0);
    return {.text = colour.a > 0 ? "#" + colour_text(glm::vec3(colour) / 255.0F) : ""};
}

/// Of the uppermost polygon there: the value that colours it, or else its name.
LayerReading read_polygons(const Features& features, const LayerStyle& style, CellPoint cell) {
    for (std::size_t i = features.all.size(); i-- > 0;) {
        const Feature& feature = features.all[i];
        if (feature.kind == Feature::Kind::Outline && feature.bounds.contains(cell) &&
            contains(feature.parts, cell)) {
            const Field* field = features.field(style.colour_by);
            const std::string words = field != nullptr ? field->text_of(i) : feature.name;
            return {.text = words.empty() ? tr("inside") : words};
        }
    }
    return {.text = tr("outside")};
}

std::optional<LayerReading> read_layer(const Layer& layer, const LayerSources& sources,
                                       const GroundMetric& metric, CellPoint cell) {
    const Dem& dem = metric.dem();
    const auto product = [&](Product kind, const char* unit) {
        const glm::ivec2 nearest = dem.nearest_cell(cell);
        const float value = compute_product(kind, metric, {.sun = sun_of_day(dem, {.time = sources.time})},
                                            {nearest, nearest + 1})(0, 0);
        return LayerReading{.value = std::round(value * 100.0) / 100, .text = is_void(value) ? "" : unit};
    };
    if (const LoadedImage* image = sources.terrain.image_of(layer);
        image != nullptr && image->opened.pixels) {
        return read_raster(*image, cell, dem.size);
    }
    if (const auto features =
            layer.is_vector() ? sources.terrain.vectors_of(layer.image.files.front()).value : nullptr;
        features && features->has_polygons) {
        return read_polygons(*features, layer.style, cell);
    }
    if (layer.kind == LayerKind::SunHours && dem.site()) {
        return product(Product::SunHours, "h");
    }
    return layer.kind == LayerKind::SkyView ? std::optional(product(Product::SkyView, "%")) : std::nullopt;
}

} // namespace

std::vector<LayerReading> read_layers(const LayerSources& sources, const GroundMetric& metric,
                                      CellPoint cell) {
    std::vector<LayerReading> readings;
    if (const auto& pair = sources.terrain.pair.value) {
        const glm::ivec2 nearest = metric.dem().nearest_cell(cell);
        const double after = pair->after_at(CellPoint(nearest), sources.shift);
        const double before = metric.dem().read(0, {nearest, nearest + 1})(0, 0);
        readings = {{.name = tr("After"), .value = metric.elevation(after), .is_height = true},
                    {.name = tr("Difference"), .value = metric.elevation(after - before), .is_height = true}};
    }
    for (const Layer& layer : sources.layers | std::views::reverse) {
        if (auto reading = layer.visible ? read_layer(layer, sources, metric, cell) : std::nullopt) {
            reading->name = layer.name();
            readings.push_back(std::move(*reading));
        }
    }
    return readings;
}

} // namespace relievo
