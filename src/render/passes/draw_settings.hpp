#pragma once

#include "scene/look.hpp"
#include "terrain/lod/selection.hpp"
#include "terrain/polylines.hpp"

namespace relievo {

struct BounceLight;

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
    std::shared_ptr<const BounceLight> bounce; ///< Or null.
    LodSettings detail;
    bool fine_filtering = false;
    bool floor_shadow = false;
    bool cache_light = false;
    double line_px = 1; ///< The width of a contour.

    [[nodiscard]] double cell_side() const {
        const glm::dvec2 cell = placement.cell_size(cells);
        return std::max(cell.x, cell.y);
    }
    /// How large a cell looks at `distance`, in widths of a contour, which do not change with the resolution.
    [[nodiscard]] double cell_px(double distance) const {
        return cell_side() * view.size.y / (line_px * view.camera.span_at(std::max(distance, 1e-12)));
    }
};

} // namespace relievo
