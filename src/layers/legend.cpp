#include "layers/legend.hpp"

#include "core/strings.hpp"
#include "layers/style.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>

#include <cmath>

namespace relievo {
namespace {

std::string tick_label(double value, double step) {
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    return decimals == 0 ? with_thousands(std::llround(value))
                         : fmt::format("{:.{}f}", value + 0.0, decimals);
}

void add_ticks(Legend& legend, double low, double high) {
    const double span = high - low;
    const double step = round_step(span / 3);
    const double first = std::ceil((low / step) - 1e-9);
    for (int i = 0; (first + i) * step <= high + (1e-9 * step); ++i) {
        const double value = (first + i) * step;
        legend.ticks.push_back({(value - low) / span, tick_label(value, step)});
    }
}

} // namespace

std::optional<Legend> legend_of(const Terrain& terrain, const Look& look) {
    const Style style = style_of(terrain, look);
    const Dem& dem = *terrain.dem;
    const bool measured = dem.kind == HeightKind::Measured;
    const Unit unit = height_unit(dem, look.units);
    Legend legend;
    if (style.contour_interval) {
        legend.contour_interval = fmt::format("{:g}{}", *style.contour_interval / unit.size, unit.symbol);
    }
    switch (style.mode) {
    case SurfaceMode::Tint:
        legend.title = measured ? "Elevation" : "Height";
        legend.unit = look.units == Units::Feet ? "feet" : "metres";
        legend.unit = measured ? legend.unit : "grey";
        break;
    case SurfaceMode::Slope:
        legend.title = "Slope";
        legend.unit = dem.summary.steep_degrees ? "degrees" : "° as shown";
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
        const double size = style.mode == SurfaceMode::Tint ? unit.size : 1;
        add_ticks(legend, style.scale.low / size, style.scale.high / size);
    }
    return legend;
}

} // namespace relievo
