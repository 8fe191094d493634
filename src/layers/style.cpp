#include "layers/style.hpp"

#include "terrain/unit_formatter.hpp"

#include <cmath>

namespace relievo {
namespace {

/// Whether zero is the sea, and enough lies at or below it to matter.
bool has_sea(const Dem& dem) {
    const Georeference& place = dem.georeference;
    return dem.kind == HeightKind::Measured && place.on_earth && (place.degrees || !place.crs.empty()) &&
           dem.summary.sea_fraction > 0.03;
}

ColourScale scale_over(const ColourTable& table, glm::dvec2 range) {
    const double span = std::max(range[1] - range[0], 1e-6 * std::max(1.0, std::abs(range[0])));
    return {&table, range[0], table.hinged ? 0 : range[0] + (span / 2), range[0] + span};
}

ColourScale elevation_scale(const Dem& dem, const Look& look) {
    const Ramp dry = dem.georeference.on_earth ? Ramp::Terrain : Ramp::Desert;
    const Ramp natural = has_sea(dem) ? Ramp::LandAndSea : dry;
    const HeightRange usual = dem.summary.usual;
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
        return over(steepness_table(), {0, dem.summary.steep_degrees.value_or(60)});
    case SurfaceMode::Aspect:
        return scale_over(compass_table(), {0, 360});
    case SurfaceMode::SkyView:
        return over(colour_table(Ramp::Grey), {50, 100});
    default:
        return elevation_scale(dem, look);
    }
}

} // namespace

Rgba ColourScale::at(double value) const {
    const double side = value > middle ? high - middle : middle - low;
    const double away = side > 0 ? std::clamp((value - middle) / side, -1.0, 1.0) : 0;
    const double gap = table->hinge_gap();
    return table->at(0.5 + (value > middle ? gap : -gap) + (away * (0.5 - gap)));
}

double round_step(double max_value) {
    const double power = std::pow(10, std::floor(std::log10(max_value)));
    for (const double times : {5, 2}) {
        if (max_value >= times * power) {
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
        const double span = dem.summary.usual.span();
        const double unit = height_unit(dem, look.units).size;
        style.contour_interval =
            look.contour_interval.value_or(unit * (span > 0 ? round_step(span / unit / 14) : 1));
    }
    return style;
}

std::optional<double> floor_of(const Placement& placement, const Look& look) {
    return look.base ? std::optional(placement.y_of(placement.range.low) -
                                     (look.base_thickness / 100 * placement.size()))
                     : std::nullopt;
}

} // namespace relievo
