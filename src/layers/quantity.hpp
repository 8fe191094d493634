#pragma once

#include "layers/colour_scale.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// What the colours of a layer stand for.
struct Quantity {
    std::string title;
    std::string unit;     ///< That it is shown in.
    double unit_size = 1; ///< In the unit that its style is in.
    Limits extremes;      ///< Of the values that it can have.
    ColourScale scale;
};

/// Empty for a layer whose colours stand for none, or whose source is not there.
[[nodiscard]] std::optional<Quantity> quantity_of(const Layer& layer, const Terrain& terrain,
                                                  const Look& look, const Comparison& comparison);

} // namespace relievo
