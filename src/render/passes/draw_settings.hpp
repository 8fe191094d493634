#pragma once

#include "scene/look.hpp"
#include "terrain/lod/selection.hpp"
#include "terrain/polylines.hpp"

namespace relievo {

/// What is the same for all that is drawn in a frame.
struct DrawSettings {
    ViewState view;
    glm::mat4 to_clip{1};
    Placement placement;
    glm::ivec2 cells{2};
    std::optional<double> floor; ///< See LodSource.
    std::optional<double> water;
    Look look;
    std::optional<double> contour_interval;
    bool pale_walls = false;
    Annotations annotations;
    LodSettings detail;
    bool fine_filtering = false;
    bool floor_shadow = false;
    double line_px = 1; ///< The width of a contour.
};

} // namespace relievo
