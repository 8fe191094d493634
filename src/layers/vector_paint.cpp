#include "layers/vector_paint.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "terrain/height_sampler.hpp"

#include <fmt/ranges.h>

namespace relievo {
namespace {

/// Colours that ground seldom has.
constexpr std::array<Rgba, 4> kOverlayColours{
    {{255, 82, 82, 255}, {232, 121, 255, 255}, {72, 224, 240, 255}, {255, 160, 48, 255}}};
constexpr Rgba kNoValue{170, 170, 170, 255};
constexpr float kUsualWidthPx = 2.2F;

/// A few whole numbers are more likely codes than amounts.
bool holds_amounts(const Field& field, const LayerStyle& style) {
    constexpr std::size_t kFew = 12;
    return !field.numbers.empty() &&
           (field.numbers.size() > kFew || style.ramp != Ramp::Auto || style.range ||
            style.classes != Classes() ||
            std::ranges::any_of(field.numbers, [](double number) { return number != std::floor(number); }));
}

Rgba faded(Rgba colour, double opacity) {
    return {glm::u8vec3(colour), std::lround(colour.a * opacity)};
}

/// The middle of a line, or of the widest stretch across the middle of a polygon.
CellPoint label_place(const Feature& feature) {
    const CellPoints& longest = *std::ranges::max_element(feature.parts, {}, &CellPoints::size);
    CellPoint place(glm::mix<2, double>(longest[(longest.size() - 1) / 2], longest[longest.size() / 2], 0.5));
    if (feature.kind == Feature::Kind::Outline) {
        constexpr int kSteps = 256;
        const Bounds& bounds = feature.bounds;
        const SampleGrid across{
            {bounds.low.x, bounds.centre().y}, {std::max(bounds.size().x, 1e-9) / kSteps, 1}, {kSteps, 1}};
        int widest = 0;
        for_each_span(feature.parts, across, [&](int, int begin, int end) {
            place = end - begin > widest ? across.at({(begin + end) / 2, 0}) : place;
            widest = std::max(widest, end - begin);
        });
    }
    return place;
}

std::string label_of(const Features& features, std::size_t index, const std::optional<std::string>& field) {
    if (!field) {
        return features.all[index].kind == Feature::Kind::Point ? features.all[index].name : "";
    }
    return features.field(*field) != nullptr ? features.field(*field)->text_of(index) : "";
}

} // namespace

std::optional<VectorPaint> VectorPaint::of(const Layer& layer, const Terrain& terrain, std::size_t number) {
    const LayerStyle& style = layer.style;
    VectorPaint paint{.features = terrain.vectors_of(layer.image.files.front()).value,
                      .cells = terrain.dem->size,
                      .usual_colour = kOverlayColours.at(number % kOverlayColours.size()),
                      .width = style.width,
                      .fill = style.fill};
    if (!paint.features) {
        return std::nullopt;
    }
    if (style.colour) {
        paint.colour = to_bytes(*style.colour);
    }
    paint.by = paint.features->field(style.colour_by);
    if (paint.by != nullptr && holds_amounts(*paint.by, style)) {
        paint.scale = value_scale(
            style, {clamp_to_float(paint.by->numbers.front()), clamp_to_float(paint.by->numbers.back())});
    }
    return paint;
}

Rgba VectorPaint::stroke_of(std::size_t feature) const {
    if (by == nullptr) {
        return colour.value_or(features->all[feature].style.stroke.value_or(usual_colour));
    }
    const int value = by->of_feature[feature];
    if (value == Field::kMissing) {
        return kNoValue;
    }
    return scale ? scale->at(by->numbers[value]) : category_colour(value);
}

Rgba VectorPaint::fill_of(std::size_t feature) const {
    const std::optional<Rgba>& own = features->all[feature].style.fill;
    const Rgba hue = own && !colour && by == nullptr ? *own : stroke_of(feature);
    return {glm::u8vec3(hue), own && !fill && by == nullptr ? own->a : std::lround(255 * fill_opacity())};
}

float VectorPaint::width_of(std::size_t feature) const {
    const double own = features->all[feature].style.width_px.value_or(kUsualWidthPx);
    return static_cast<float>(std::clamp(width.value_or(own), kWidthLimits.low, kWidthLimits.high));
}

Image VectorPaint::paint(const TexelGrid& texels) const {
    const SampleGrid samples = SampleGrid::of(texels, cells);
    Image image(samples.size, Rgba(0));
    for (std::size_t i = 0; i < features->all.size(); ++i) {
        const Feature& feature = features->all[i];
        if (feature.kind != Feature::Kind::Outline || !feature.bounds.touches(samples.bounds())) {
            continue;
        }
        if (const Rgba inside = fill_of(i); inside.a > 0) {
            for_each_span(feature.parts, samples, [&](int y, int begin, int end) {
                std::ranges::fill(image.row(y).subspan(begin, end - begin), inside);
            });
        }
    }
    return image;
}

std::size_t vectors_under(const Layer& layer, const Layers& layers) {
    return std::ranges::count_if(layers.data(), &layer, &Layer::is_vector);
}

std::string vector_problem(const Layer& layer, const Terrain& terrain) {
    const LoadedVectors loaded = terrain.vectors_of(layer.image.files.front());
    for (const std::string& name : {layer.style.colour_by, layer.style.labels.value_or("")}) {
        if (loaded.value && !name.empty() && loaded.value->field(name) == nullptr) {
            std::vector<std::string> names;
            std::ranges::transform(loaded.value->fields, std::back_inserter(names), &Field::name);
            return tr("{} has no field {} with a value on the DEM{}{}.", short_name(layer.image.files),
                      quoted_excerpt(name), names.empty() ? "" : tr(", only "), fmt::join(names, ", "));
        }
    }
    return loaded.error;
}

void require_vectors(const Terrain& terrain, const Layers& layers) {
    for (const Layer& layer : layers) {
        if (const std::string problem =
                layer.is_vector() && layer.visible ? vector_problem(layer, terrain) : "";
            !problem.empty()) {
            throw Error(problem);
        }
    }
}

Overlay make_overlay(const VectorPaint& paint, const LayerStyle& style, const Dem& dem,
                     const Progress& progress) {
    constexpr std::size_t kMaxLabels = 5000;
    constexpr float kDotWidthPx = 7;
    const Features& features = *paint.features;
    const auto lines = std::make_shared<Polylines>();
    const auto dots = std::make_shared<Polylines>();
    Overlay overlay{.lines = lines, .dots = dots, .tracks = tracks_of(features, dem.georeference)};
    const HeightSampler ground(dem.pyramid);
    for (std::size_t i = 0; i < features.all.size(); ++i) {
        progress.throw_if_cancelled();
        const Feature& feature = features.all[i];
        const bool point = feature.kind == Feature::Kind::Point;
        Polylines& drawn = point ? *dots : *lines;
        drawn.colour = faded(paint.stroke_of(i), style.opacity);
        drawn.width_px =
            point ? kDotWidthPx * std::sqrt(paint.width_of(i) / kUsualWidthPx) : paint.width_of(i);
        for (const CellPoints& part : feature.parts) {
            drawn.add(drawn.width_px > 0 ? std::span(part) : std::span<const CellPoint>(), dem.size);
        }
        if (std::string label = label_of(features, i, style.labels);
            !label.empty() && overlay.places.size() < kMaxLabels) {
            const UvPoint uv = to_uv(label_place(feature), dem.size);
            overlay.places.push_back({std::move(label), uv, ground.height_at(uv)});
        }
    }
    return overlay;
}

} // namespace relievo
