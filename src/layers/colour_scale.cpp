#include "layers/colour_scale.hpp"

namespace relievo {

namespace {

ColourScale scale_over(const ColourTable& table, glm::dvec2 range, const Classes& classes = {}) {
    const double span = std::max(range[1] - range[0], 1e-6 * std::max(1.0, std::abs(range[0])));
    ColourScale scale{&table, range[0], table.hinged ? 0 : range[0] + (span / 2), range[0] + span,
                      classes.breaks};
    for (int i = 1; i < classes.count; ++i) {
        scale.breaks.push_back(std::lerp(scale.low, scale.high, static_cast<double>(i) / classes.count));
    }
    return scale;
}

ColourScale elevation_scale(const Dem& dem, const LayerStyle& style) {
    const Ramp dry = dem.georeference.on_earth ? Ramp::Terrain : Ramp::Desert;
    const Ramp natural = has_sea(dem) ? Ramp::LandAndSea : dry;
    const HeightRange usual = dem.summary.usual;
    return scale_over(colour_table(style.ramp == Ramp::Auto ? natural : style.ramp, has_sea(dem)),
                      style.range.value_or(glm::dvec2(usual.low, usual.high)), style.classes);
}

/// A ColourScale with no classes, prepared for many lookups.
class RampLookup {
public:
    explicit RampLookup(const ColourScale& scale)
        : table_(scale.table), middle_(clamp_to_float(scale.middle)),
          per_below_(inverse(scale.middle - scale.low)), per_above_(inverse(scale.high - scale.middle)),
          gap_(static_cast<float>(scale.table->hinge_gap())) {}

    /// `change` is how much the value varies over the texel, or 0 for a sharp hinge.
    [[nodiscard]] Rgba operator()(float value, float change = 0) const {
        const float offset = value - middle_;
        const float away = within_one(offset * (offset > 0 ? per_above_ : per_below_));
        const float sharp = offset > 0 ? 1 : -1;
        const float side = change > 0 ? within_one(2 * offset / change) : sharp;
        return table_->at(0.5F + (side * gap_) + (away * (0.5F - gap_)));
    }

private:
    static float inverse(double span) { return span > 0 ? clamp_to_float(1 / span) : 0; }
    static float within_one(float value) { return valid_min(1, valid_max(-1, value)); }

    const ColourTable* table_;
    float middle_;
    float per_below_;
    float per_above_;
    float gap_;
};

} // namespace

Rgba ColourScale::at(double value) const {
    return paint(Grid<float>({1, 1}, clamp_to_float(value)))(0, 0);
}

Image ColourScale::paint(const Grid<float>& values) const {
    auto image = Image::unfilled(values.size());
    const RampLookup lookup(*this);
    if (!breaks.empty()) {
        std::vector<Rgba> colours;
        while (colours.size() <= breaks.size()) {
            colours.push_back(class_colour(colours.size()));
        }
        std::ranges::transform(values.cells(), image.cells().begin(), [&](double value) {
            return colours[std::ranges::lower_bound(breaks, value) - breaks.begin()];
        });
    } else if (table->hinged) {
        for (int y = 0; y < values.rows(); ++y) {
            for (int x = 0; x < values.columns(); ++x) {
                const float value = values(x, y);
                image(x, y) =
                    lookup(value, std::abs(values(std::min(x + 1, values.columns() - 1), y) - value) +
                                      std::abs(values(x, std::min(y + 1, values.rows() - 1)) - value));
            }
        }
    } else {
        std::ranges::transform(values.cells(), image.cells().begin(), lookup);
    }
    return image;
}

Rgba ColourScale::class_colour(std::size_t index) const {
    if (!table->hinged &&
        table !=
            &colour_table(Ramp::RedBlue)) { // Evenly spaced, so that narrow classes can be told apart too.
        return table->at(static_cast<double>(index) / static_cast<double>(breaks.size()));
    }
    const double from = index > 0 ? breaks[index - 1] : std::min(low, breaks.front());
    const double to = index < breaks.size() ? breaks[index] : std::max(high, breaks.back());
    return RampLookup(*this)(clamp_to_float((from + to) / 2));
}

bool has_sea(const Dem& dem) {
    const Georeference& place = dem.georeference;
    return dem.kind == HeightKind::Measured && place.on_earth && (place.degrees || !place.crs.empty()) &&
           dem.summary.sea_fraction > 0.03;
}

ColourScale styled_scale(const LayerStyle& style, const ColourTable& natural, glm::dvec2 range) {
    const bool chosen = style.ramp != Ramp::Auto && style.ramp != Ramp::LandAndSea;
    ColourScale scale =
        scale_over(chosen ? colour_table(style.ramp) : natural, style.range.value_or(range), style.classes);
    if (scale.table == &colour_table(Ramp::RedBlue) && scale.low < 0 && scale.high > 0) {
        scale.middle = 0;
    }
    return scale;
}

ColourScale value_scale(const LayerStyle& style, const HeightRange& usual) {
    const double reach = std::max(-usual.low, usual.high);
    if (usual.high >= 0 && -usual.low >= reach / 20) {
        return styled_scale(style, colour_table(Ramp::RedBlue), glm::dvec2(-1, 1) * (reach > 0 ? reach : 1));
    }
    return styled_scale(style, colour_table(Ramp::Viridis), {usual.low, usual.high});
}

ColourScale scale_of(const Layer& layer, const Dem& dem) {
    switch (layer.kind) {
    case LayerKind::Hillshade:
        return scale_over(colour_table(Ramp::Grey), {0, 1});
    case LayerKind::Slope:
        return styled_scale(layer.style, steepness_table(), {0, dem.summary.steep_degrees.value_or(60)});
    case LayerKind::Aspect:
        return scale_over(compass_table(), {0, 360});
    case LayerKind::SkyView:
        return styled_scale(layer.style, colour_table(Ramp::Grey), {50, 100});
    default:
        return elevation_scale(dem, layer.style);
    }
}

} // namespace relievo
