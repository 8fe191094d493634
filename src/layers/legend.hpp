#pragma once

#include "scene/scene.hpp"
#include "terrain/polylines.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// What the ground's colours mean. Each list starts with what lies uppermost.
struct Legend {
    /// A bar of colours, for a layer that shows a quantity.
    struct Scale {
        struct Tick {
            double fraction; ///< From the bottom.
            std::string label;
        };

        std::string title;
        std::string unit;
        std::vector<Rgba> colours; ///< In bands of equal height, from the bottom.
        std::vector<Tick> ticks;
    };

    struct Swatch {
        Rgba colour{0};
        std::string label;
        bool heading = false;    ///< Of the classes that follow. It has no colour.
        bool ends_group = false; ///< So that the next is not taken for one of the classes.
    };

    std::vector<Scale> scales;
    std::vector<Swatch> swatches;
    std::string contour_interval; ///< Empty if there are no contours.

    [[nodiscard]] bool empty() const {
        return scales.empty() && swatches.empty() && contour_interval.empty();
    }
};

/// A key for each layer that shows, and for the water, the highlight and the contours. An image, clay or a
/// hillshade that is the only layer on show explains itself, and has none unless it has a label.
[[nodiscard]] Legend legend_of(const Terrain& terrain, const Scene& scene, const Annotations& annotations);

} // namespace relievo
