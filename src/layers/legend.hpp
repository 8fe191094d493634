#pragma once

#include "core/image.hpp"
#include "scene/look.hpp"
#include "terrain/terrain.hpp"

#include <string>
#include <vector>

namespace relievo {

/// What the colours mean.
struct Legend {
    struct Tick {
        double fraction; ///< From the bottom.
        std::string label;
    };

    std::string title;
    std::string unit;
    std::vector<Rgba> colours; ///< Evenly spaced, from the bottom.
    std::vector<Tick> ticks;
    std::string contour_interval; ///< Empty if there are no contours.
};

/// With no colours if they stand for no quantity. Empty if there are no contours either.
[[nodiscard]] std::optional<Legend> legend_of(const Terrain& terrain, const Look& look);

} // namespace relievo
