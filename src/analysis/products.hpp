#pragma once

#include "scene/export_settings.hpp"
#include "terrain/ground_metric.hpp"
#include "terrain/light/real_sun.hpp"

namespace relievo {

struct ProductLight {
    glm::dvec3 towards_sun{0, 1, 0}; ///< For a hillshade, in the scene's axes.
    double exaggeration = 1;         ///< The same.
    std::optional<RealSun> sun;      ///< For sun hours.
};

/// A value for each cell of `rect`, which is void where the cell is or has none. `product` is one of these:
///
///   Slope, Aspect   degrees
///   Hillshade       1 to 255, as gdaldem has it
///   SkyView         percent
///   SunHours        hours
[[nodiscard]] Grid<float> compute_product(Product product, const GroundMetric& metric,
                                          const ProductLight& light, const CellRect& rect,
                                          const std::stop_token& stop = {});

} // namespace relievo
