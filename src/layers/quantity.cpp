#include "layers/quantity.hpp"

#include "core/translation.hpp"
#include "layers/vector_paint.hpp"
#include "terrain/light/real_sun.hpp"
#include "terrain/unit_formatter.hpp"

namespace relievo {
namespace {

Quantity in_heights(std::string title, const Dem& dem, Units units, Limits extremes, ColourScale scale) {
    const char* length = units == Units::Feet ? tr("feet") : tr("metres");
    return {std::move(title), dem.kind == HeightKind::Measured ? length : tr("grey"),
            height_unit(dem, units).size, extremes, std::move(scale)};
}

std::optional<Quantity> of_raster(const Layer& layer, const Terrain& terrain) {
    const LoadedImage* image = terrain.image_of(layer);
    const auto data = image != nullptr ? image->data() : nullptr;
    if (!data || data->has_classes()) {
        return std::nullopt;
    }
    const DataRaster::Description& about = data->description();
    const auto& black_to_white = layer.image.import.range; // As --texture-range gives it.
    return Quantity{layer.name(),
                    about.unit,
                    1,
                    {about.range.low, about.range.high},
                    black_to_white && !layer.style.range
                        ? styled_scale(layer.style, colour_table(Ramp::Grey), *black_to_white)
                        : value_scale(layer.style, about.usual)};
}

std::optional<Quantity> of_vectors(const Layer& layer, const Terrain& terrain) {
    const auto paint = VectorPaint::of(layer, terrain, 0);
    if (!paint || !paint->scale) {
        return std::nullopt;
    }
    return Quantity{
        paint->by->name, "", 1, {paint->by->numbers.front(), paint->by->numbers.back()}, *paint->scale};
}

std::optional<Quantity> of_difference(const LayerStyle& style, const Terrain& terrain, Units units,
                                      double rise) {
    const DemPair* pair = terrain.pair.value.get();
    if (pair == nullptr) {
        return std::nullopt;
    }
    HeightRange usual = pair->summary().usual_difference;
    usual = {clamp_to_float(usual.low - rise), clamp_to_float(usual.high - rise)};
    usual.include(0.0F);
    const double reach = 2 * std::max<double>({-usual.low, usual.high, 1e-3});
    const bool canopy = terrain.pair.input.files == terrain.input.files && usual.low > -reach / 20;
    return in_heights(canopy ? tr("Canopy height") : tr("Difference"), pair->before(), units, {-reach, reach},
                      value_scale(style, usual));
}

std::optional<Quantity> of_sun_hours(const LayerStyle& style, const std::optional<RealSun>& sun) {
    if (!sun) {
        return std::nullopt;
    }
    const Daytime day = sun->daytime();
    return Quantity{
        tr("Sun hours"),
        day_text(sun->time.day(), false),
        1,
        {0, 24},
        styled_scale(style, colour_table(Ramp::Magma),
                     {0, std::max(1.0, std::ceil((day.set - day.rise) / std::chrono::hours(1)))})};
}

} // namespace

std::optional<Quantity> quantity_of(const Layer& layer, const Terrain& terrain, const Look& look,
                                    const Comparison& comparison) {
    const Dem& dem = *terrain.dem;
    const HeightRange range = dem.pyramid->stats().range;
    switch (layer.kind) {
    case LayerKind::Tint:
        return in_heights(dem.kind == HeightKind::Measured ? tr("Elevation") : tr("Height"), dem, look.units,
                          {range.low, range.high}, scale_of(layer, dem));
    case LayerKind::Slope:
        return Quantity{tr("Slope"),
                        dem.summary.steep_degrees ? tr("degrees") : tr("° as shown"),
                        1,
                        {0, 90},
                        scale_of(layer, dem)};
    case LayerKind::Aspect:
        return Quantity{tr("Aspect"), tr("faces"), 1, {0, 360}, scale_of(layer, dem)};
    case LayerKind::SkyView:
        return Quantity{tr("Sky view"), tr("percent"), 1, {0, 100}, scale_of(layer, dem)};
    case LayerKind::SunHours:
        return of_sun_hours(layer.style, sun_of_day(dem, look));
    case LayerKind::Difference:
        return of_difference(layer.style, terrain, look.units, comparison.shift.z);
    case LayerKind::Imagery:
        return of_raster(layer, terrain);
    case LayerKind::Vector:
        return of_vectors(layer, terrain);
    default:
        return std::nullopt;
    }
}

} // namespace relievo
