#include "terrain/terrain.hpp"

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

/// The nearest of 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6 and 8 times a power of ten.
double round_factor(double factor) {
    const double power = std::pow(10, std::floor(std::log10(factor)));
    return power * std::ranges::min({1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0}, {},
                                    [&](double times) { return std::abs(std::log(times * power / factor)); });
}

/// Steep ground should look like a mountainside, and a lone smooth cone should not tower. Measured ground is
/// never flattened.
double auto_exaggeration(const Dem& dem, const Placement& placement) {
    constexpr double kSteepSlope = 0.75;
    constexpr double kTallest = 0.16; // Of the longer side of the ground that is not void.
    const glm::dvec2 occupied = dem.summary.occupied.size() * placement.extent / placement.size();
    const double rise = std::max(dem.summary.steep_rise / kSteepSlope,
                                 dem.summary.usual.span() / (kTallest * std::max(occupied.x, occupied.y)));
    if (!std::isnormal(rise)) {
        return 1;
    }
    const double factor = placement.size() / rise / placement.natural_scale();
    return round_factor(
        std::clamp(factor, placement.true_scale ? 1 : 1e-9, placement.true_scale ? 500 : 1e9));
}

} // namespace

std::optional<double> floor_of(const Placement& placement, const Look& look) {
    return look.base ? std::optional(placement.piece_bounds().low.y -
                                     (look.base_thickness / 100 * placement.piece_size()))
                     : std::nullopt;
}

Placement place(const Terrain& terrain, const Relief& relief) {
    Placement placement = place(*terrain.dem, relief);
    if (terrain.pair.value) {
        placement.range.include(terrain.pair.value->summary().after_range);
    }
    return placement;
}

Placement place(const Dem& dem, const Relief& relief) {
    const auto& cell_m = dem.georeference.cell_m;
    const glm::dvec2 ground = glm::dvec2(dem.size - 1) * cell_m.value_or(glm::dvec2(1));
    const double ground_scale = relief.size / std::max(ground.x, ground.y);

    Placement placement{.extent = ground * ground_scale,
                        .range = dem.pyramid->stats().range,
                        .occupied = dem.summary.occupied};
    if (dem.kind == HeightKind::Measured) {
        placement.datum = placement.range.low;
        placement.span = placement.range.span() > 0 ? placement.range.span() : 1;
        placement.true_scale = cell_m ? std::optional(ground_scale) : std::nullopt;
    }

    const double natural = placement.natural_scale();
    switch (relief.vertical.form) {
    case VerticalScale::Form::Natural:
        placement.scale = natural;
        break;
    case VerticalScale::Form::Height:
        placement.scale = relief.vertical.value / placement.span;
        break;
    case VerticalScale::Form::Exaggeration:
        placement.scale = relief.vertical.value * natural;
        break;
    case VerticalScale::Form::Auto:
        placement.scale = auto_exaggeration(dem, placement) * natural;
        break;
    }
    return placement;
}

} // namespace relievo
