#pragma once

#include "layers/ramps.hpp"
#include "terrain/dem.hpp"

namespace relievo {

/// From a quantity to a colour: linear from `low` to `middle`, and from there to `high`.
struct ColourScale {
    const ColourTable* table = nullptr;
    double low = 0;
    double middle = 0.5;
    double high = 1;
    std::vector<double>
        breaks; ///< Between classes of one colour each. A value on a break is in the lower class.

    [[nodiscard]] Rgba at(double value) const;

    /// The same for each value, with a hinge smoothed over one texel.
    [[nodiscard]] Image paint(const Grid<float>& values) const;

    /// From 0 to `breaks.size()`.
    [[nodiscard]] Rgba class_colour(std::size_t index) const;

    bool operator==(const ColourScale&) const = default;
};

/// What `style` makes of a ramp and a range.
[[nodiscard]] ColourScale styled_scale(const LayerStyle& style, const ColourTable& natural, glm::dvec2 range);

/// For any values. Unless the style says otherwise, those that lie on both sides of zero diverge from it.
[[nodiscard]] ColourScale value_scale(const LayerStyle& style, const HeightRange& usual);

/// That of a tint, hillshade, slope, aspect or sky view, with all that its style leaves automatic decided for
/// `dem`.
[[nodiscard]] ColourScale scale_of(const Layer& layer, const Dem& dem);

/// Whether zero is the sea, and enough lies at or below it to matter.
[[nodiscard]] bool has_sea(const Dem& dem);

} // namespace relievo
