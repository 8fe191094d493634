#include "analysis/products.hpp"

#include "analysis/gradient.hpp"
#include "analysis/sky.hpp"

namespace relievo {
namespace {

/// `measure` of the true gradient at each cell.
Grid<float> of_gradients(const GroundMetric& metric, const CellRect& rect, const auto& measure) {
    const Grid<float> heights = with_margin(metric.dem(), rect);
    Grid<float> values(rect.size(), kVoid);
    for (const CellRect& run : blocks_of(full_rect(rect.size()), {16, 1})) {
        const glm::dvec2 middle = glm::dvec2(rect.begin) + glm::dvec2(run.begin + run.end - 1) / 2.0;
        const glm::dvec2 per_cell = metric.rise() / glm::max(metric.cell_size(middle), 1e-12);
        for (glm::ivec2 at = run.begin; at.x < run.end.x; ++at.x) {
            if (!is_void(heights[at + 1])) {
                values[at] = static_cast<float>(measure(horn_gradient(heights, at + 1) * per_cell));
            }
        }
    }
    return values;
}

double hillshade(glm::dvec2 gradient, const ProductLight& light) {
    gradient *= light.exaggeration;
    const double facing =
        glm::dot(glm::normalize(glm::dvec3(-gradient.x, 1, -gradient.y)), light.towards_sun);
    return std::round(1 + (254 * std::max(facing, 0.0)));
}

} // namespace

Grid<float> compute_product(Product product, const GroundMetric& metric, const ProductLight& light,
                            const CellRect& rect, const std::stop_token& stop) {
    switch (product) {
    case Product::Slope:
        return of_gradients(metric, rect, slope_degrees);
    case Product::Aspect:
        return of_gradients(metric, rect,
                            [](glm::dvec2 gradient) { return aspect_degrees(gradient).value_or(kVoid); });
    case Product::Hillshade:
        return of_gradients(metric, rect, [&](glm::dvec2 gradient) { return hillshade(gradient, light); });
    default:
        break;
    }
    constexpr int kReach = 128; // A far ridge is then misplaced by under 2% of its distance.
    const glm::dvec2 cell = glm::max(metric.cell_size(glm::dvec2(rect.begin + rect.end - 1) / 2.0), 1e-9);
    const Horizons horizons(*metric.dem().pyramid, 0, rect, cell, kReach, {}, stop);
    const auto rise = static_cast<float>(metric.rise());
    return product == Product::SkyView ? sky_view(horizons, rise)
                                       : sun_hours(horizons, light.sun.value(), rise);
}

} // namespace relievo
