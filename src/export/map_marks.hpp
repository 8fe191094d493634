#pragma once

#include "core/image.hpp"
#include "terrain/style.hpp"

#include <optional>

namespace relievo {

struct ScaleBar {
    double per_pixel = 1; ///< Along the picture's width.
    bool metres = true;   ///< Or else scene units.
    bool uniform = true;  ///< False in perspective, where it holds only for the middle of the picture.
};

/// What a map has in its corners.
struct MapMarks {
    std::optional<Legend> legend;
    std::optional<ScaleBar> scale_bar;
    std::optional<double> north; ///< Degrees clockwise from the top of the picture.
};

/// Paints them on cards, in proportion to the picture.
void draw_marks(Image& picture, const MapMarks& marks);

} // namespace relievo
