#pragma once

#include "layers/texel_heights.hpp"
#include "scene/layers/layer.hpp"
#include "terrain/dem.hpp"

namespace relievo {

/// A materials layer, decided for one DEM. It follows no slider of the relief. Heights are in the DEM's unit.
struct Materials {
    Biome biome = Biome::Alpine;
    double lowest = 0;
    double span = 1;
    double snow_line = 1;
    bool sea = false; ///< Whether ground at or below zero is.
    /// The length of a unit of height, as a fraction of the terrain's longer side, at which slopes are
    /// judged.
    double vertical_scale = 1;

    [[nodiscard]] static Materials of(const LayerStyle& style, const Dem& dem);

    /// Grass, scree, rock and snow, by slope, height and curvature. Their borders and their grain come from
    /// noise in three dimensions, which a cliff does not stretch. With `weights`, the channels are instead
    /// the shares of soil, scree, rock and snow, which add up to 255.
    [[nodiscard]] Image paint(const TexelGrid& texels, TexelHeights& ground, bool weights = false) const;

    /// For a legend.
    [[nodiscard]] std::array<std::pair<const char*, Rgba>, 4> key() const;

    bool operator==(const Materials&) const = default;
};

} // namespace relievo
