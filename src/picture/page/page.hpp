#pragma once

#include "picture/page/map_keys.hpp"
#include "picture/page/place_labels.hpp"

namespace relievo {

/// What goes on and around a map. Its places are in page units, from the map's own top left.
struct MapMarks {
    std::vector<PlaceLabel> places;
    std::vector<ContourLabel> contours;
    Legend legend;
    std::optional<ScaleBar> scale_bar;
    std::optional<double> north; ///< Degrees clockwise from the top.
    std::string credit;
    std::string clock; ///< Of a day's tour.
};

/// All of a picture but the terrain.
struct Page {
    PageAreas areas;
    Rgba paper{0};     ///< Transparent for a file that is.
    bool bare = false; ///< Whether the paper shows behind the terrain, in place of the sky.
    bool open = false; ///< Whether the map has no edge, at which the model's shadow could end.
    Drawing drawing;
    Bounds legend; ///< Where each of these lies. Empty if it is not there.
    Bounds scale_bar;
    Bounds north_arrow;

    /// `scene` has its effective() picture.
    [[nodiscard]] static Page of(const Scene& scene, const MapMarks& marks, bool map_view);

    /// Those of the map, in a picture with `scale` pixels to a page unit.
    [[nodiscard]] CellRect map_pixels(double scale) const;

    /// `rect` of such a picture, without the drawing. `map` has the terrain's pixels for the part of it that
    /// is map.
    [[nodiscard]] Image backdrop(const CellRect& rect, double scale, Image map) const;
};

} // namespace relievo
