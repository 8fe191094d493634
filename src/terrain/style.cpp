#include "terrain/style.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace relievo {
namespace {

/// Whether zero is the sea, and enough lies at or below it to matter.
bool has_sea(const Dem& dem) {
    const Georeference& place = dem.georeference;
    return dem.kind == HeightKind::Measured && place.on_earth && (place.degrees || !place.crs.empty()) &&
           dem.overview.share_at_sea > 0.03;
}

ColourScale scale_over(const ColourTable& table, glm::dvec2 range) {
    const double span = std::max(range[1] - range[0], 1e-6 * std::max(1.0, std::abs(range[0])));
    return {&table, range[0], table.hinged ? 0 : range[0] + (span / 2), range[0] + span};
}

ColourScale elevation_scale(const Dem& dem, const Look& look) {
    const Ramp dry = dem.georeference.on_earth ? Ramp::Terrain : Ramp::Desert;
    const Ramp natural = has_sea(dem) ? Ramp::LandAndSea : dry;
    const HeightRange usual = dem.overview.usual;
    return scale_over(colour_table(look.ramp == Ramp::Auto ? natural : look.ramp, has_sea(dem)),
                      look.ramp_range.value_or(glm::dvec2(usual.low, usual.high)));
}

ColourScale scale_for(SurfaceMode mode, const Dem& dem, const Look& look) {
    const bool chosen = look.ramp != Ramp::Auto && look.ramp != Ramp::LandAndSea;
    const auto over = [&](const ColourTable& natural, glm::dvec2 range) {
        return scale_over(chosen ? colour_table(look.ramp) : natural, look.ramp_range.value_or(range));
    };
    switch (mode) {
    case SurfaceMode::Clay:
        return scale_over(clay_table(), {0, 1});
    case SurfaceMode::Hillshade:
        return scale_over(colour_table(Ramp::Grey), {0, 1});
    case SurfaceMode::Slope:
        return over(steepness_table(), {0, dem.overview.steep_degrees.value_or(60)});
    case SurfaceMode::Aspect:
        return scale_over(compass_table(), {0, 360});
    case SurfaceMode::SkyView:
        return over(colour_table(Ramp::Grey), {50, 100});
    default:
        return elevation_scale(dem, look);
    }
}

std::string tick_label(double value, double step) {
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    return decimals == 0 ? with_thousands(std::llround(value))
                         : fmt::format("{:.{}f}", value + 0.0, decimals);
}

void add_ticks(Legend& legend, const ColourScale& scale) {
    const double span = scale.high - scale.low;
    const double step = round_step(span / 3);
    const double first = std::ceil((scale.low / step) - 1e-9);
    for (int i = 0; (first + i) * step <= scale.high + (1e-9 * step); ++i) {
        const double value = (first + i) * step;
        legend.ticks.push_back({(value - scale.low) / span, tick_label(value, step)});
    }
}

} // namespace

Rgba ColourScale::at(double value) const {
    const double side = value > middle ? high - middle : middle - low;
    const double away = side > 0 ? std::clamp((value - middle) / side, -1.0, 1.0) : 0;
    const double gap = table->hinged ? double{ColourTable::kHingeBlend} / ColourTable::kSize : 0;
    return table->at(0.5 + (value > middle ? gap : -gap) + (away * (0.5 - gap)));
}

double round_step(double most) {
    const double power = std::pow(10, std::floor(std::log10(most)));
    for (const double times : {5, 2}) {
        if (most >= times * power) {
            return times * power;
        }
    }
    return power;
}

Style style_of(const Terrain& terrain, const Look& look) {
    const Dem& dem = *terrain.dem;
    Style style{.mode = look.mode == SurfaceMode::Texture && !terrain.texture.pixels ? SurfaceMode::Tint
                                                                                     : look.mode};
    style.scale = scale_for(style.mode, dem, look);
    if (look.contours) {
        const double span = dem.overview.usual.span();
        style.contour_interval = look.contour_interval.value_or(span > 0 ? round_step(span / 14) : 1);
    }
    return style;
}

std::optional<Legend> legend_of(const Terrain& terrain, const Look& look) {
    const Style style = style_of(terrain, look);
    const Dem& dem = *terrain.dem;
    const bool measured = dem.kind == HeightKind::Measured;
    Legend legend;
    if (style.contour_interval) {
        legend.footnote = fmt::format("{:g}{}", *style.contour_interval, measured ? " m" : "");
    }
    switch (style.mode) {
    case SurfaceMode::Tint:
        legend.title = measured ? "Elevation" : "Height";
        legend.unit = measured ? "metres" : "grey";
        break;
    case SurfaceMode::Slope:
        legend.title = "Slope";
        legend.unit = dem.overview.steep_degrees ? "degrees" : "° as shown";
        break;
    case SurfaceMode::Aspect:
        legend.title = "Aspect";
        legend.unit = "faces";
        legend.ticks = {{0, "N"}, {0.25, "E"}, {0.5, "S"}, {0.75, "W"}, {1, "N"}};
        break;
    case SurfaceMode::SkyView:
        legend.title = "Sky view";
        legend.unit = "percent";
        break;
    default:
        return style.contour_interval ? std::optional(legend) : std::nullopt;
    }
    constexpr int kColours = 256;
    for (int i = 0; i < kColours; ++i) {
        legend.colours.push_back(
            style.scale.at(std::lerp(style.scale.low, style.scale.high, i / (kColours - 1.0))));
    }
    if (legend.ticks.empty()) {
        add_ticks(legend, style.scale);
    }
    return legend;
}

std::optional<double> floor_of(const Placement& placement, const Look& look) {
    return look.base ? std::optional(placement.y_of(placement.range.low) -
                                     (look.base_thickness / 100 * placement.size()))
                     : std::nullopt;
}

} // namespace relievo
