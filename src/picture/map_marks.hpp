#pragma once

#include "core/image.hpp"
#include "layers/legend.hpp"
#include "navigation/markers.hpp"

#include <optional>

namespace relievo {

struct ScaleBar {
    double per_pixel = 1;       ///< Along the picture's width.
    std::optional<Units> units; ///< To show metres in. Empty if `per_pixel` is in scene units.
    bool uniform = true;        ///< False in perspective, where it holds only for the middle of the picture.
};

/// What a map has in its corners, and on its places.
struct MapMarks {
    std::vector<Marker> markers; ///< In a picture of marking_size().
    Legend legend;
    std::optional<ScaleBar> scale_bar;
    std::optional<double> north; ///< Degrees clockwise from the top of the picture.
    std::string credit;
};

/// The size of a picture in the units that its marks are measured in.
[[nodiscard]] glm::dvec2 marking_size(glm::ivec2 pixels);
[[nodiscard]] glm::dvec2 marker_label_size(std::string_view words);

/// Paints them on cards, in proportion to the picture.
void draw_marks(Image& picture, const MapMarks& marks);

} // namespace relievo
